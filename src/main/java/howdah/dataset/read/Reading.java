package howdah.dataset.read;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
    description =
        "Every option in force for a file, given or worked out. Null where none was needed.")
public record Reading(
    Format format,
    String encoding,
    boolean gzip,
    int skipRows,
    @Nullable String delimiter,
    @Nullable Boolean header,
    @Nullable List<String> column,
    @Nullable List<String> type,
    @Nullable List<String> nullValue,
    ReadOptions.@Nullable DecimalMark decimal,
    ReadOptions.@Nullable DateOrder dateOrder,
    @Nullable Boolean trim,
    ReadOptions.@Nullable OnBadRow onBadRow) {
  static Reading ofText(FileText text, int skipRows) {
    return new Reading(
        Format.TEXT,
        text.charset().name(),
        text.gzip(),
        skipRows,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
