package howdah.engine.shuffle;

import howdah.engine.value.Bytes;
import java.io.IOException;

/** Takes a mapper's records. The bytes are the caller's again when it returns. */
public interface Shuffle {
  /** The value of a record that is all key. It is never written to. */
  Bytes NO_VALUE = new Bytes();

  void send(Bytes key, Bytes value) throws IOException;
}
