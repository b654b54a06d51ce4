package howdah.dataset;

import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import howdah.format.row.PartitionCells;
import howdah.read.input.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files of one conversion, which reads each several times. To make many small files
 * cheap, the latest are cached, and those that lie in the same HDFS file share one stream.
 */
final class FileOpener implements Closeable {
  private static final int SMALL_BYTES = 256 << 10;
  private static final int CACHE_BYTES = 2 << 20;
  private static final int ENTRY_BYTES = 100;

  /** Wraps a stream of a whole uploaded file, so that it fails if the file's hash is wrong. */
  interface Verifier {
    InputStream verifying(int original, InputStream bytes);
  }

  private final FileSystem files;
  private final Verifier verifier;
  private final Progress progress;
  private final Map<DataFile, byte[]> cache = new LinkedHashMap<>();
  private long cachedBytes;
  private String sharedPath = "";
  private @Nullable FSDataInputStream shared;

  FileOpener(FileSystem files, Verifier verifier, Progress progress) {
    this.files = files;
    this.verifier = verifier;
    this.progress = progress;
  }

  OpenFile open(InputFile file) throws IOException {
    progress.check();
    return file.data().open(files);
  }

  /** {@code partition} is the cells that the file's key=value folders add to each of its rows. */
  SourceFile source(InputFile file, PartitionCells partition) {
    Charset declared = file.encoding() == null ? null : Charset.forName(file.encoding());
    return new SourceFile(
        file.data(), start -> open(file, start), declared, file.packed(), partition, file.sheet());
  }

  private InputStream open(InputFile file, long start) throws IOException {
    progress.check();
    InputStream bytes;
    if (file.data().length <= SMALL_BYTES) {
      byte[] whole = whole(file);
      bytes = new ByteArrayInputStream(whole, (int) start, whole.length);
    } else {
      OpenFile opened = open(file);
      opened.seek(start);
      bytes = start == 0 ? verified(file, opened) : opened;
    }
    return progress.counting(bytes);
  }

  private InputStream verified(InputFile file, InputStream bytes) {
    return file.sha256() == null ? bytes : verifier.verifying(file.original(), bytes);
  }

  private byte[] whole(InputFile file) throws IOException {
    DataFile data = file.data();
    synchronized (cache) {
      byte[] known = cache.get(data);
      if (known != null) {
        return known;
      }
    }
    byte[] bytes = verified(file, new ByteArrayInputStream(fetch(data))).readAllBytes();
    synchronized (cache) {
      cachedBytes += cache.put(data, bytes) == null ? bytes.length + ENTRY_BYTES : 0;
      for (Iterator<byte[]> oldest = cache.values().iterator();
          cachedBytes > CACHE_BYTES;
          oldest.remove()) {
        cachedBytes -= oldest.next().length + ENTRY_BYTES;
      }
    }
    return bytes;
  }

  private byte[] fetch(DataFile data) throws IOException {
    if (data.isOwn()) {
      return fetchShared(data);
    }
    try (OpenFile opened = data.open(files)) {
      return opened.bytesAt(0, (int) data.length);
    }
  }

  private synchronized byte[] fetchShared(DataFile data) throws IOException {
    if (shared == null || !sharedPath.equals(data.path)) {
      close();
      shared = files.open(new Path(data.path));
      sharedPath = data.path;
    }
    return new OpenFile(data, files, shared).bytesAt(0, (int) data.length);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(shared);
    shared = null;
  }
}
