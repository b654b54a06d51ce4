package howdah.dataset.read;

import howdah.web.HowdahException;
import howdah.web.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** An uploaded file, which can be read any number of times. */
public record SourceFile(String name, @Nullable Charset declared, Opener bytes) {
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** Where something is, as messages say it. */
  String at(long line) {
    return Words.shorten(name) + ", line " + line;
  }

  HowdahException unreadable(String problem) {
    return HowdahException.unreadable(Words.shorten(name) + " " + problem);
  }

  HowdahException unreadable(long line, String problem) {
    return HowdahException.unreadable(at(line) + ": " + problem);
  }
}
