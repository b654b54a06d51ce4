package howdah.engine.shuffle;

import java.io.IOException;

/** Takes records, each a whole array that nobody changes. */
public interface RecordSink {
  void accept(byte[] record) throws IOException;
}
