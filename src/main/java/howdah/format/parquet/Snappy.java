package howdah.format.parquet;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Packs Parquet's pages in plain Java, so that no node needs a native library. */
final class Snappy
    implements CompressionCodecFactory, CompressionCodecFactory.BytesInputCompressor {
  private final SnappyCompressor compressor = new SnappyCompressor();

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    ByteArrayOutputStream gathered = new ByteArrayOutputStream((int) page.size());
    page.writeAllTo(gathered);
    byte[] bytes = gathered.toByteArray();
    byte[] packed = new byte[compressor.maxCompressedLength(bytes.length)];
    return BytesInput.from(
        packed, 0, compressor.compress(bytes, 0, bytes.length, packed, 0, packed.length));
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.SNAPPY;
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return this;
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    throw new UnsupportedOperationException("It only writes");
  }

  @Override
  public void release() {}
}
