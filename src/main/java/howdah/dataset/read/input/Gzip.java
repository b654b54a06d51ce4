package howdah.dataset.read.input;

import howdah.error.HowdahException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;

/**
 * Unpacks every member of a gzip file, and refuses the file wherever it is damaged. The JDK's own
 * stream ends quietly at a damaged member. A failure to fetch the bytes stays an I/O error.
 */
final class Gzip extends ProxyInputStream {
  private final SourceFile file;
  private final TaggedInputStream packed;

  Gzip(SourceFile file, InputStream bytes) throws IOException {
    super(InputStream.nullInputStream());
    this.file = file;
    packed = new TaggedInputStream(bytes);
    try {
      in =
          GzipCompressorInputStream.builder()
              .setInputStream(packed)
              .setDecompressConcatenated(true)
              .get();
    } catch (IOException e) {
      handleIOException(e);
    }
  }

  @Override
  protected void handleIOException(IOException e) throws IOException {
    packed.throwIfCauseOf(e);
    throw damaged(file);
  }

  private static HowdahException damaged(SourceFile file) {
    return file.question("is a damaged or incomplete gzip file. Pack it again.").refusal();
  }
}
