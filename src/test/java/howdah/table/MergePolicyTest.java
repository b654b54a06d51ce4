package howdah.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergePolicyTest {
  private static final long MIB = 1 << 20;

  private static List<Long> choose(List<Long> parts) {
    return MergePolicy.choose(parts, size -> size);
  }

  /** Merges until nothing is left to merge, and returns the bytes that were written. */
  private static long settle(List<Long> parts) {
    long written = 0;
    for (List<Long> run = choose(parts); !run.isEmpty(); run = choose(parts)) {
      long merged = run.stream().mapToLong(Long::longValue).sum();
      run.clear();
      run.add(merged);
      written += merged;
    }
    return written;
  }

  @ParameterizedTest
  @ValueSource(longs = {300_000, 3_000_000})
  void manyAppendsLeaveFewPartsAndRewriteEachRowAFewTimes(long batch) {
    List<Long> parts = new ArrayList<>();
    long written = 0;

    for (int appends = 1; appends <= 10_000; appends++) {
      parts.add(batch);
      written += settle(parts);
      assertThat(parts.size())
          .isLessThanOrEqualTo((int) (5 + appends * batch / (MergePolicy.LARGEST / 2)));
    }

    assertThat(written).isLessThan(15 * 10_000 * batch);
  }

  @Test
  void aPartThatCannotBeMergedStaysBetweenItsNeighbours() {
    List<Long> parts = new ArrayList<>(List.of(1L, 2L, Long.MAX_VALUE, 50 * MIB, 3L, 4L));

    settle(parts);

    assertThat(parts).containsExactly(3L, Long.MAX_VALUE, 50 * MIB, 7L);
  }
}
