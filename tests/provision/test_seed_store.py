import ctypes as c
import hashlib
import random
from pathlib import Path

import pytest

from model import seed_store as model
from tests.provision.calls import Memory
from tests.support import native
from tests.support.library import Status, load

FIRST_SEED = bytes(range(32))
SLOT = len(model.ERASED)


class Board:
    def __init__(self, memory=None):
        self.library = load()
        self.memory = memory or Memory(model.image(FIRST_SEED))
        self.store = c.create_string_buffer(33)

    def boot(self, entropy=b"", cut_after=None, torn=None):
        self.memory.budget, self.memory.torn = cut_after, torn
        storage, length = c.byref(self.memory.storage), c.c_size_t(len(entropy))
        return self.library.pqlizard_seed_store_open(self.store, storage, entropy, length)

    def read(self, length=32):
        out = c.create_string_buffer(length)
        failed = self.library.pqlizard_seed_store_fill(self.store, out, c.c_size_t(length))
        return None if failed else out.raw

    def mix(self, entropy):
        return self.library.pqlizard_seed_store_mix(self.store, entropy, c.c_size_t(len(entropy)))


@pytest.fixture
def board():
    return Board()


def test_format_and_outputs_are_frozen(board):
    image = c.create_string_buffer(2 * SLOT)
    board.library.pqlizard_seed_store_format(image, FIRST_SEED)
    assert (
        image.raw
        == b"PQS\1" + FIRST_SEED + bytes.fromhex("7ec0ec9671c516ad2fcb25c1") + model.ERASED
    )
    assert board.boot() == Status.OK
    assert board.read(16).hex() == "ae0b97c6c030533ece961a140d8fd79c"
    assert hashlib.sha256(board.memory.data).hexdigest()[:32] == "098d72f46f60a15a97e7064fdbdb0371"


def test_generator_agrees_with_the_model(board):
    rng = random.Random(1)
    for _ in range(20):
        entropy = rng.randbytes(rng.choice([0, 1, 99, 300]))
        expected = model.Generator(bytes(board.memory.data), entropy)
        assert board.boot(entropy) == Status.OK
        assert board.memory.data == expected.stored
        for length in (0, 1, 104, 105, 1000):
            assert board.read(length) == expected.read(length)
            assert board.mix(entropy) == Status.OK
            expected.mix(entropy)


def repeats_in_resets(board, resets=1000):
    """Half of the boots lose power in a write. Returns how many outputs came twice."""
    rng, outputs = random.Random(2), []
    for _ in range(resets):
        if rng.random() < 0.5:
            assert (
                board.boot(cut_after=rng.randrange(2 * SLOT), torn=rng.randrange(256))
                == Status.WRITE
            )
            assert board.read() is None
        else:
            assert board.boot() == Status.OK
            outputs += [board.read(), board.read()]
    assert len(outputs) > resets * 0.9
    return len(outputs) - len(set(outputs))


def test_a_thousand_resets_with_power_cuts_repeat_no_output(board):
    assert repeats_in_resets(board) == 0


def test_the_reset_test_catches_a_store_that_is_rolled_back():
    class Reflashed(Board):
        def boot(self, **cut):
            if len(self.memory.writes) > 500:
                self.memory = Memory(model.image(FIRST_SEED))
            return super().boot(**cut)

    assert repeats_in_resets(Reflashed()) > 0


class Flash(Memory):
    """A cut leaves anything at all in the page that was being erased or programmed."""

    rng = random.Random(3)

    def store(self, offset, data):
        old = self.data[offset : offset + SLOT]
        failed = super().store(offset, data)
        if failed:
            half_erased = bytes(byte | self.rng.getrandbits(8) for byte in old)
            self.data[offset : offset + SLOT] = self.rng.choice([old, data, half_erased])
        return failed


def test_power_cuts_that_spoil_a_whole_flash_page_repeat_no_output():
    assert repeats_in_resets(Board(Flash(model.image(FIRST_SEED)))) == 0


@pytest.mark.parametrize("boots_before", [1, 2])
def test_a_cut_at_any_byte_with_any_torn_value_loses_nothing(board, boots_before):
    seen = set()
    for _ in range(boots_before):
        assert board.boot() == Status.OK
        seen.add(board.read())
    before = bytes(board.memory.data)
    for cut in range(2 * SLOT):
        for torn in range(256):
            board.memory.data[:] = before
            assert board.boot(cut_after=cut, torn=torn) == Status.WRITE
            assert board.read() is None
            assert board.boot() == Status.OK
            assert board.read() not in seen


def test_a_boot_writes_each_slot_once_and_output_writes_nothing(board):
    assert board.boot() == Status.OK
    reads = len(board.memory.reads)
    assert len({board.read() for _ in range(100)}) == 100
    assert board.memory.writes == [SLOT, 0]
    assert len(board.memory.reads) == reads


def test_old_states_are_erased(board):
    assert board.boot() == Status.OK
    assert board.memory.data[:SLOT] == model.ERASED
    key = board.store.raw[:32]
    output = board.read()
    assert key not in board.store.raw + board.memory.data + output
    board.library.pqlizard_seed_store_close(board.store)
    assert board.store.raw == bytes(33)
    assert board.read() is None


@pytest.mark.parametrize("blank", [0x00, 0xFF])
def test_a_board_that_was_never_provisioned_gets_an_error(blank):
    board = Board(Memory([blank] * 2 * SLOT))
    assert board.boot(b"entropy is no substitute") == Status.SEED
    assert board.read() is None
    assert board.mix(b"nor here") == Status.SEED
    assert board.memory.writes == []


def test_damage_to_any_bit_is_an_error_and_never_a_step_back(board):
    assert board.boot() == Status.OK
    good = bytes(board.memory.data)
    for bit in range(8 * SLOT):
        board.memory.data[:] = good
        board.memory.data[SLOT + bit // 8] ^= 1 << bit % 8
        assert board.boot() == Status.SEED
        assert board.read() is None


@pytest.mark.parametrize("stuck_slot", [0, SLOT])
def test_storage_that_silently_keeps_its_old_bytes_is_an_error(stuck_slot):
    class Worn(Memory):
        def store(self, offset, data):
            return 0 if offset == stuck_slot else super().store(offset, data)

    board = Board(Worn(model.image(FIRST_SEED)))
    assert board.boot() == Status.WRITE
    assert board.read() is None


@pytest.mark.parametrize("failing_read", [1, 2, 3])
def test_a_failing_read_is_an_error_and_loses_nothing(board, failing_read):
    board.memory.failing_read = failing_read
    assert board.boot() == Status.READ
    assert board.read() is None
    assert board.boot() == Status.OK


def test_a_torn_page_that_cannot_be_read_is_passed_over(board):
    assert board.boot() == Status.OK
    first = board.read()
    assert board.boot(cut_after=10, torn=0) == Status.WRITE
    board.memory.failing_read = len(board.memory.reads) + 1
    assert board.boot() == Status.OK
    assert board.read() not in (None, first)


def test_entropy_parts_two_boards_with_one_seed_for_good():
    boards = [Board(), Board()]
    assert [boards[0].boot(b"serial 1"), boards[1].boot(b"serial 2")] == [Status.OK, Status.OK]
    assert [board.boot() for board in boards] == [Status.OK, Status.OK]
    assert boards[0].read() != boards[1].read()


def test_null_arguments_are_refused(board):
    storage, none, one = c.byref(board.memory.storage), c.c_size_t(0), c.c_size_t(1)
    assert board.library.pqlizard_seed_store_open(None, storage, None, none) == Status.ARGUMENT
    assert board.library.pqlizard_seed_store_open(board.store, None, None, none) == Status.ARGUMENT
    assert (
        board.library.pqlizard_seed_store_open(board.store, storage, None, one) == Status.ARGUMENT
    )
    assert board.library.pqlizard_seed_store_fill(None, board.store, one) != Status.OK


@pytest.mark.slow
def test_the_seed_steers_no_branch_and_no_address(tmp_path):
    program = native.build(tmp_path / "taint", Path(__file__).with_name("taint.c"))
    native.run("valgrind", "-q", "--error-exitcode=9", program)
    with pytest.raises(AssertionError, match="depends on uninitialised"):
        native.run("valgrind", "-q", "--error-exitcode=9", program, "planted")
