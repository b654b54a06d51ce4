package howdah.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import howdah.error.Failure;
import howdah.settings.Owners;
import howdah.storage.Column;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(name = "Table", description = "A name for rows that change. This is its latest version.")
public record TableView(
    String name,
    String owner,
    long version,
    String description,
    List<Column.View> columns,
    @Schema(description = "Null for a large table in the warehouse, whose rows only a job counts.")
        @Nullable Long rowCount,
    @Schema(description = "The rows that onBadRow=skip has left out since it was given its source.")
        long rejectedRows,
    @Schema(
            description =
                "The folder that it follows. Only its owner sees this, its options and its readers.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String path,
    @Schema(description = "The table of the metastore that it follows. Only its owner sees this.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String hive,
    @JsonRawValue @Schema(implementation = Map.class) @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String options,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> readers,
    @Schema(
            description =
                "Why the files that are now in its folder are not this version. Only getting one table looks at them.")
        @Nullable Failure error,
    Instant createdAt,
    Instant updatedAt) {

  static TableView of(NamedTable table, String caller, @Nullable Failure error) {
    boolean isOwn = table.owner.equals(caller);
    NamedTable.Folder folder = isOwn ? table.folder : null;
    WarehouseSource warehouse = isOwn ? table.warehouse : null;
    return new TableView(
        table.name,
        Owners.shown(table.owner),
        table.version,
        table.description,
        Column.views(isOwn ? table.columns : Privacy.columns(table.columns)),
        table.warehouse == null ? Long.valueOf(table.rowCount) : table.warehouse.rowCount(),
        table.rejectedRows,
        folder != null ? folder.path() : warehouse == null ? null : warehouse.path(),
        warehouse == null ? null : warehouse.hive(),
        folder == null ? null : folder.options(),
        isOwn ? table.readers : null,
        error,
        table.createdAt,
        table.updatedAt);
  }
}
