"""A sensor and its gateway agree on a key."""

import pqlizard

# The gateway makes a key pair once, and gives the public half to its sensors.
gateway_key = pqlizard.PrivateKey.generate()
published = gateway_key.public_key().public_bytes_raw()

# A sensor makes a fresh shared key, and sends only its ciphertext.
sensor_shared, ciphertext = pqlizard.PublicKey.from_public_bytes(published).encapsulate()

# The gateway recovers the same key.
gateway_shared = gateway_key.decapsulate(ciphertext)

print(f"{gateway_key.scheme.name} on the {pqlizard.backend()} back end")
print(f"gateway -> sensor   public key, {len(published):,} bytes")
print(f"sensor -> gateway   ciphertext, {len(ciphertext):,} bytes")
print(f"sensor's key        {sensor_shared.hex()}")  # A real program never prints these.
print(f"gateway's key       {gateway_shared.hex()}")
if sensor_shared != gateway_shared:
    raise SystemExit("The keys differ.")
print("The keys match.")
