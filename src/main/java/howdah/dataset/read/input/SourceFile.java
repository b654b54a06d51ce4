package howdah.dataset.read.input;

import howdah.error.HowdahException;
import howdah.error.Messages;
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
  public String at(long line) {
    return Messages.shorten(name) + ", line " + line;
  }

  /** The problem continues a sentence that starts with the file's name. */
  public Question question(String problem, Object... arguments) {
    return Question.of(problem, arguments).after(Messages.shorten(name) + " ");
  }

  public Question question(long line, String problem, Object... arguments) {
    return Question.of(problem, arguments).after(at(line) + ": ");
  }

  public HowdahException overLimit(long line, String limit) {
    return HowdahException.overLimit("file", at(line) + " is over the limit of " + limit + ".");
  }
}
