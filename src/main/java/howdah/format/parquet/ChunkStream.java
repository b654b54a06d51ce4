package howdah.format.parquet;

import howdah.format.columnar.ReaderMemory;
import howdah.format.file.BulkInputStream;
import howdah.format.file.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnMetaData;

/**
 * The bytes of one column chunk. Each read from HDFS costs about as much as a few hundred kilobytes
 * do, so chunks are fetched in large pieces, and small ones that lie together in one.
 */
final class ChunkStream extends BulkInputStream {
  private static final int SMALLEST_BUFFER = 16 << 10;
  private static final int WIDEST_GAP = 64 << 10;

  /** Some of a file's bytes. */
  static final class Fetched {
    final long start;
    final byte[] bytes;

    Fetched(long start, byte[] bytes) {
      this.start = start;
      this.bytes = bytes;
    }

    boolean has(long position) {
      return position >= start && position - start < bytes.length;
    }
  }

  private final OpenFile opened;
  private final long end;
  private final int bufferBytes;
  private Fetched buffer;
  private long position;

  private ChunkStream(OpenFile opened, ColumnMetaData chunk, int bufferBytes, Fetched first) {
    this.opened = opened;
    this.bufferBytes = bufferBytes;
    position = startOf(chunk);
    end = position + chunk.total_compressed_size;
    buffer = first;
  }

  private static long startOf(ColumnMetaData chunk) {
    boolean dictionaryFirst =
        chunk.dictionary_page_offset > 0
            && (chunk.dictionary_page_offset < chunk.data_page_offset
                || chunk.data_page_offset == 0);
    return dictionaryFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
  }

  /** A stream for each of the chunks, which together stay within the reader's buffers. */
  static List<ChunkStream> open(
      OpenFile opened, List<ColumnMetaData> chunks, Fetched tail, ReaderMemory memory)
      throws IOException {
    long total = chunks.stream().mapToLong(chunk -> chunk.total_compressed_size).sum();
    int share =
        Math.max(
            SMALLEST_BUFFER,
            memory.bufferBytes / (total <= memory.bufferBytes ? 1 : chunks.size()));
    List<ChunkStream> streams = new ArrayList<>();
    chunks.forEach(chunk -> streams.add(new ChunkStream(opened, chunk, share, tail)));
    List<ChunkStream> together = new ArrayList<>();
    long gaps = 0;
    for (ChunkStream stream :
        streams.stream()
            .sorted(Comparator.comparingLong(each -> each.position))
            .collect(Collectors.toList())) {
      long length = stream.end - stream.position;
      memory.take(Math.max(0, Math.min(share, length)));
      if (length > 0 && length <= share && !tail.has(stream.position)) {
        long gap =
            together.isEmpty() ? -1 : stream.position - together.get(together.size() - 1).end;
        if (gap < 0 || gap > WIDEST_GAP || gaps + gap > memory.bufferBytes / 4) {
          fetchAtOnce(together);
        } else {
          gaps += gap;
          memory.take(gap);
        }
        together.add(stream);
      }
    }
    fetchAtOnce(together);
    return streams;
  }

  /** Leaves the list empty. */
  private static void fetchAtOnce(List<ChunkStream> streams) throws IOException {
    if (streams.size() > 1) {
      ChunkStream first = streams.get(0);
      Fetched all = first.fetch(streams.get(streams.size() - 1).end - first.position);
      streams.forEach(stream -> stream.buffer = all);
    }
    streams.clear();
  }

  private Fetched fetch(long length) throws IOException {
    return new Fetched(
        position,
        opened.bytesAt(position, (int) Math.min(length, opened.file().length - position)));
  }

  /** It reads on past the chunk's end, which some old writers have put too early. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (position < 0 || position >= opened.file().length) {
      return -1;
    } else if (!buffer.has(position) && length >= bufferBytes) {
      int count = opened.read(position, into, offset, length);
      position += count;
      return count;
    } else if (!buffer.has(position)) {
      buffer = fetch(position < end ? Math.min(bufferBytes, end - position) : SMALLEST_BUFFER);
    }
    int from = (int) (position - buffer.start);
    int count = Math.min(length, buffer.bytes.length - from);
    System.arraycopy(buffer.bytes, from, into, offset, count);
    position += count;
    return count;
  }

  void passOver(int bytes) {
    position += bytes;
  }
}
