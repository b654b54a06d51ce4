package howdah.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/** Converts pieces in parallel. */
public interface Tasks {
  /**
   * The rows that the tasks write replace those in the {@link Destination}, until it is restarted.
   *
   * @return a way to open each split's notes file, in the order of the splits
   */
  List<IOSupplier<InputStream>> convert(Pieces pieces) throws IOException;
}
