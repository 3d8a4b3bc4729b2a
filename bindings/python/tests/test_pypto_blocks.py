"""The blocks of a tile kernel share global memory, and nothing in the language orders them."""

import numpy as np
import pytest

import ascref
import ascref.pypto as pl


def tile_of(rows, columns):
    shape = pl.TileType([rows, columns], pl.DT_INT32)
    return pl.make_tile_group(type=shape, addrs=0, mutex_ids=[0]).current()


def copy(dst, to, src, start, shape):
    tile = tile_of(*shape)
    with pl.section_vector():
        pl.load(tile, src, start)
        pl.store(dst, tile, to)
    pl.system.bar_all()


def numbers(rows, columns):
    return np.arange(1, 1 + rows * columns, dtype=np.int32).reshape(rows, columns)


def first_race(launch, *arguments):
    with pytest.warns(ascref.RuleWarning) as caught:
        launch(*arguments)
    found = [warning.message.diagnostic for warning in caught]
    assert {diagnostic.rule for diagnostic in found} == {"block-race"}
    return found[0]


@pl.jit
def join_rows(rows, out, width):
    """Each block has five columns of `out`, and stores `width`."""
    block = pl.get_block_idx()
    copy(out, [0, 5 * block], rows, [block, 0], (1, width))


def test_a_row_that_is_rounded_up_tramples_the_next():
    rows, out = numbers(3, 8), np.zeros((1, 18), np.int32)
    join_rows[3](rows, out, 5)
    assert out[0, :15].tolist() == rows[:, :5].ravel().tolist()
    race = first_race(join_rows[3], rows, out, 6)
    assert (race.block, race.file, race.earlier.call, race.call) == (1, __file__, "store", "store")
    assert "they share 4 bytes" in race.detail
    assert race.help == "give each block its own part of the tensor"


def test_blocks_may_write_the_same_value_to_the_same_bytes():
    out = np.ones((1, 18), np.int32)
    join_rows[3](np.zeros((3, 8), np.int32), out, 8)
    assert not out.any()


def test_as_an_error_a_race_ends_the_launch_and_stores_nothing(monkeypatch):
    monkeypatch.setenv("ASCREF_OPTIONS", "block-race=error")
    rows, out = numbers(3, 8), np.zeros((1, 18), np.int32)
    with pytest.raises(ascref.RuleError, match="block 1 writes bytes that block 0 writes"):
        join_rows[3](rows, out, 8)
    assert out[0].tolist() == rows[0].tolist() + [0] * 10


@pytest.mark.parametrize("clearer", [0, 2])
def test_one_block_cannot_clear_the_rows_of_the_others(clearer):
    @pl.jit
    def clear_and_fill(rows, zeros, out):
        block = pl.get_block_idx()
        if block == clearer:
            copy(out, [0, 0], zeros, [0, 0], out.shape)
        copy(out, [block, 0], rows, [block, 0], (1, 8))

    zeros = np.zeros((3, 8), np.int32)
    race = first_race(clear_and_fill[3], numbers(3, 8), zeros, zeros.copy())
    assert race.block == max(clearer, 1)


@pytest.mark.parametrize("step", [1, -1])
def test_a_block_cannot_read_the_row_that_its_neighbour_writes(step):
    @pl.jit
    def shift(src, dst):
        row = 1 + pl.get_block_idx()
        copy(dst, [row, 0], src, [row + step, 0], (1, 8))

    rows = numbers(4, 8)
    shift[2](rows, np.zeros_like(rows))
    race = first_race(shift[2], rows, rows)
    assert (race.earlier.writes, race.later.writes) == (step < 0, step > 0)


def test_blocks_may_store_columns_side_by_side_since_a_store_passes_no_cache():
    @pl.jit
    def copy_columns(src, dst):
        column = [0, pl.get_block_idx()]
        copy(dst, column, src, column, (src.shape[0], 1))

    src = numbers(5, 4)
    dst = np.zeros_like(src)
    copy_columns[4](src, dst)
    assert dst.tolist() == src.tolist()


def test_a_workspace_is_never_stale_but_each_block_needs_its_own():
    @pl.jit
    def through_workspace(rows, workspace, out):
        place = [pl.get_block_idx() % workspace.shape[0], 0]
        for row in pl.range(pl.get_block_idx(), rows.shape[0], pl.get_block_num()):
            copy(workspace, place, rows, [row, 0], (1, 8))
            copy(out, [row, 0], workspace, place, (1, 8))

    rows = numbers(6, 8)
    out = np.zeros_like(rows)
    through_workspace[2](rows, np.zeros((2, 8), np.int32), out)
    assert out.tolist() == rows.tolist()
    assert first_race(through_workspace[2], rows, np.zeros((1, 8), np.int32), out).block == 1


def test_a_launch_follows_all_the_blocks_of_the_one_before():
    rows, out = numbers(3, 8), np.zeros((1, 18), np.int32)
    join_rows[3](rows, out, 5)
    join_rows[1](-rows, out, 8)
    assert out[0, 7:9].tolist() == [-8, 12]
