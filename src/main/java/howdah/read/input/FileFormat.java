package howdah.read.input;

import howdah.format.scan.ColumnarFormat;
import howdah.text.LowerCaseName;
import howdah.text.Text;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How a dataset's files are divided into cells. */
@Schema(
    name = "Format",
    enumeration = {"text", "csv", "ndjson", "json", "xlsx", "parquet", "orc"})
public enum FileFormat implements LowerCaseName {
  TEXT,
  CSV,
  NDJSON,
  JSON,
  XLSX,
  PARQUET,
  ORC;

  /** The format that a file's extension names, ignoring case and a suffix such as {@code .gz}. */
  public static FileFormat ofName(String name) {
    String unpacked = Text.lower(name).replaceFirst("\\.(gz|bz2|zstd?)$", "");
    return switch (StringUtils.substringAfterLast(unpacked, '.')) {
      case "csv", "tsv" -> CSV;
      case "ndjson", "jsonl" -> NDJSON;
      case "json" -> JSON;
      case "xlsx", "xlsm" -> XLSX;
      case "parquet", "parq" -> PARQUET;
      case "orc" -> ORC;
      default -> TEXT;
    };
  }

  public boolean isText() {
    return this != XLSX && columnar().isEmpty();
  }

  public boolean isJson() {
    return this == NDJSON || this == JSON;
  }

  /** Present for Parquet and ORC, which are read in place and not converted. */
  public Optional<ColumnarFormat> columnar() {
    return Optional.ofNullable(
        this == PARQUET ? ColumnarFormat.PARQUET : this == ORC ? ColumnarFormat.ORC : null);
  }
}
