package howdah.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.engine.pass.Count;
import howdah.run.Outcome;
import howdah.storage.StoredTable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowCountsTest {
  private static RowCounts ofJoin(List<Long> rowsRead, Map<String, Long> counters) {
    StoredTable output =
        new StoredTable("sto_1", List.of(), "stage", 5, 0, 0L, List.of(), null, null);
    return RowCounts.of(
        new Outcome.Verified(output, rowsRead, true, Map.of(Count.GROUP, counters), ""), 2, true);
  }

  @Test
  void aJoinWhoseOtherTableIsReadInAnEarlierAttemptCountsOnlyItsInput() {
    RowCounts storing = ofJoin(List.of(0L, 3L), Map.of());
    RowCounts joining = ofJoin(List.of(10L, 0L, 3L), Map.of("FILTERED", 1L, "UNMATCHED", 4L));

    assertThat(joining.after(storing)).isEqualTo(new RowCounts(10, 1, 5, 4L));
  }

  @Test
  void unmatchedRowsAreUnknownOnceAnyAttemptHasLeftRowsUnread() {
    RowCounts skipping = ofJoin(List.of(0L, 3L), Map.of("SKIPPED", 2L));

    assertThat(ofJoin(List.of(10L, 0L, 1L), Map.of("UNMATCHED", 4L)).after(skipping).unmatched())
        .isNull();
  }
}
