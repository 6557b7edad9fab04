from tests.support.workbench import Workbench


def test_the_microbit_agrees_on_a_fresh_key_with_the_command_line_at_each_boot(tmp_path):
    bench = Workbench(tmp_path, "cortex-m")
    hashes = set()
    for boot in range(2):
        said = dict(line.split(" ", 1) for line in bench.make("run").splitlines())
        (tmp_path / "ciphertext").write_bytes(bytes.fromhex(said["ciphertext"]))
        bench.shell("rm -f secret && pqlizard decaps key.key ciphertext --secret secret")
        assert said["sha256"] == bench.secret_hash(), boot
        hashes.add(said["sha256"])
    assert len(hashes) == 2
