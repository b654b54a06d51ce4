package howdah.run;

import howdah.mapreduce.pass.Pass;
import howdah.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pass to run over some tables, into new storage.
 *
 * @param sort the pass that would follow, which a single reducer runs as well
 */
public record Step(
    String jobId, Pass pass, @Nullable Pass sort, List<Table> inputs, String storage) {
  long bytes() {
    return inputs.stream().mapToLong(Table::bytes).sum();
  }
}
