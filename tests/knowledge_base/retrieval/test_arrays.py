import numpy as np

from balcao.knowledge_base.retrieval.arrays import packed, unpacked


def test_a_vector_taken_from_one_index_is_stored_unchanged_in_the_next():
    stored = np.arange(-32767, 32768).astype(np.int16)
    assert unpacked(stored).dtype == np.float32
    assert np.array_equal(packed(unpacked(stored)), stored)
