package howdah.format.text;

import howdah.format.file.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOUnaryOperator;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Reports a decompressor's failure as damage, unless reading the source stream is what failed. */
final class CheckedUnpacking extends BulkInputStream {

  private final InputStream packed;
  private final IOUnaryOperator<InputStream> unpacker;
  private final Supplier<RuntimeException> damage;
  private @Nullable InputStream unpacked;

  /** Whether the source is being read. It stays true if the source throws. */
  private boolean fetching;

  CheckedUnpacking(
      InputStream source,
      IOUnaryOperator<InputStream> unpacker,
      Supplier<RuntimeException> damage) {
    this.unpacker = unpacker;
    this.damage = damage;
    packed =
        new BufferedInputStream(
            new ProxyInputStream(source) {
              @Override
              protected void beforeRead(int count) {
                fetching = true;
              }

              @Override
              protected void afterRead(int count) {
                fetching = false;
              }
            });
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      if (unpacked == null) {
        unpacked = unpacker.apply(packed);
      }
      return unpacked.read(into, offset, length);
    } catch (IOException | RuntimeException e) {
      if (fetching) {
        throw e;
      }
      throw damage.get();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(unpacked, packed);
  }
}
