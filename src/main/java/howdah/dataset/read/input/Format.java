package howdah.dataset.read.input;

import howdah.web.Spelled;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How a dataset's files are divided into cells. */
@Schema(enumeration = {"text", "csv"})
public enum Format implements Spelled {
  TEXT,
  CSV;

  public static Format fromString(String text) {
    return Spelled.parse(Format.class, text);
  }
}
