package howdah.engine.pass;

import java.io.IOException;

/**
 * A reducer's work. It gets records one at a time in the order of their keys, and never a whole
 * group. The arrays may be longer than their content, and are reused.
 */
public interface ReduceStep {
  void accept(byte[] key, int keyLength, byte[] value, int valueLength) throws IOException;

  /** Writes what is still held. */
  default void finish() throws IOException {}
}
