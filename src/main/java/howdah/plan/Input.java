package howdah.plan;

import howdah.table.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dataset or a job as the input of another, for planning. */
public record Input(String id, List<Column> columns) {
  /** The id, unless this is a job. */
  @Nullable String dataset() {
    return id.startsWith("ds_") ? id : null;
  }
}
