package howdah.dataset.read.input;

import howdah.text.LowerCaseName;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How a dataset's files are divided into cells. */
@Schema(enumeration = {"text", "csv"})
public enum Format implements LowerCaseName {
  TEXT,
  CSV;

  public static Format fromString(String text) {
    return LowerCaseName.parse(Format.class, text);
  }
}
