package howdah.dataset.read.input;

import howdah.text.LowerCaseName;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How a dataset's files are divided into cells. */
@Schema(
    name = "Format",
    enumeration = {"text", "csv"})
public enum FileFormat implements LowerCaseName {
  TEXT,
  CSV;

  public static FileFormat fromString(String text) {
    return LowerCaseName.parse(FileFormat.class, text);
  }
}
