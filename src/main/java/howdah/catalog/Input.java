package howdah.catalog;

import howdah.table.Column;
import java.util.List;

/** A dataset or a job as the input of another, for planning. */
public record Input(String id, List<Column> columns) {}
