package howdah.format.parquet;

import howdah.engine.value.Bytes;
import howdah.format.file.DataFile;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** Unpacks Parquet's pages in plain Java, so that no node needs a native library. */
final class ParquetCodecs {
  private static final int LZ4_FRAME_HEADER = 8;

  /** Reused, since making a decompressor takes longer than unpacking a small page. */
  private static final ThreadLocal<Decompressor> ZSTD =
      ThreadLocal.withInitial(ZstdDecompressor::new);

  private ParquetCodecs() {}

  /** Decompresses {@code stored}, from {@code start} on, to fill {@code page} exactly. */
  static void unpack(DataFile file, CompressionCodec codec, byte[] stored, int start, byte[] page)
      throws IOException {
    switch (codec) {
      case SNAPPY:
        unpack(new SnappyDecompressor(), stored, start, page);
        break;
      case ZSTD:
        unpack(ZSTD.get(), stored, start, page);
        break;
      case LZ4_RAW:
        unpack(new Lz4Decompressor(), stored, start, page);
        break;
      case LZ4:
        // Under this name Hadoop's writers put frames, and others put one bare block.
        if (hasFrames(stored, start, page.length)) {
          fill(page, new Lz4HadoopStreams(page.length).createInputStream(stream(stored, start)));
        } else {
          unpack(new Lz4Decompressor(), stored, start, page);
        }
        break;
      case GZIP:
        fill(page, new GZIPInputStream(stream(stored, start)));
        break;
      default:
        throw file.unreadable(
            "is compressed with " + codec + ". Howdah reads Snappy, zstd, gzip and LZ4.");
    }
  }

  private static boolean hasFrames(byte[] stored, int start, int pageBytes) {
    return stored.length - start > LZ4_FRAME_HEADER
        && Bytes.readFixed(stored, start, 4) <= pageBytes
        && Bytes.readFixed(stored, start + 4, 4) <= stored.length - start - LZ4_FRAME_HEADER;
  }

  private static void unpack(Decompressor codec, byte[] stored, int start, byte[] page)
      throws IOException {
    if (codec.decompress(stored, start, stored.length - start, page, 0, page.length)
        != page.length) {
      throw new IOException("A page is shorter than its header says");
    }
  }

  private static InputStream stream(byte[] stored, int start) {
    return new ByteArrayInputStream(stored, start, stored.length - start);
  }

  /** Reading on to the end has the stream check its checksum. */
  private static void fill(byte[] page, InputStream unpacked) throws IOException {
    try (DataInputStream in = new DataInputStream(unpacked)) {
      in.readFully(page);
      if (in.read() >= 0) {
        throw new IOException("A page is longer than its header says");
      }
    }
  }
}
