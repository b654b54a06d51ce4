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
    long rowCount,
    @Schema(description = "The rows that onBadRow=skip has left out since it was given its source.")
        long rejectedRows,
    @Schema(
            description =
                "The folder that it follows. Only its owner sees this, its options and its readers.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String path,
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
    return new TableView(
        table.name,
        Owners.shown(table.owner),
        table.version,
        table.description,
        Column.views(isOwn ? table.columns : Privacy.columns(table.columns)),
        table.rowCount,
        table.rejectedRows,
        folder == null ? null : folder.path(),
        folder == null ? null : folder.options(),
        isOwn ? table.readers : null,
        error,
        table.createdAt,
        table.updatedAt);
  }
}
