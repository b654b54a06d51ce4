package howdah.warehouse;

import howdah.format.columnar.ReaderMemory;
import howdah.format.scan.ColumnarFormat;
import howdah.format.scan.Footer;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;

/** Gives Delta Lake's kernel the files of a table's log. */
final class DeltaFiles implements FileIO {
  private static final int MOST_LOG_FILES = 20_000;

  /** The kernel holds the path of every file that a commit since the last checkpoint names. */
  private static final int MOST_COMMIT_BYTES = 32 << 20;

  private static final int MEMORY_PER_COMMIT_BYTE = 3;

  private final MetadataFiles files;
  private final Set<String> counted = new HashSet<>();
  private long commitBytes;

  /** The kernel opens a checkpoint several times in a row. */
  private String latestPath = "";

  private byte[] latest = {};

  DeltaFiles(MetadataFiles files) {
    this.files = files;
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
    String folder = StringUtils.substringBeforeLast(first, "/");
    String firstName = StringUtils.substringAfterLast(first, "/");
    List<FileStatus> found = new ArrayList<>();
    files.list(
        folder,
        file -> {
          String name = file.getPath().getName();
          if (name.compareTo(firstName) >= 0) {
            found.add(
                FileStatus.of(folder + "/" + name, file.getLen(), file.getModificationTime()));
            MetadataFiles.checkLimit(
                found.size(), MOST_LOG_FILES, "files in its log since the last checkpoint");
          }
        });
    found.sort(Comparator.comparing(FileStatus::getPath));
    return Utils.toCloseableIterator(found.iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    org.apache.hadoop.fs.FileStatus status = files.status(path);
    return FileStatus.of(path, status.getLen(), status.getModificationTime());
  }

  @Override
  public String resolvePath(String path) {
    return files.allowed(path);
  }

  @Override
  public InputFile newInputFile(String path, long listedLength) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return read(path).length;
      }

      @Override
      public String path() {
        return path;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new InMemory(ByteBuffer.wrap(read(path)));
      }
    };
  }

  private byte[] read(String path) throws IOException {
    if (!path.equals(latestPath)) {
      if (!counted.contains(path)) {
        check(path);
      }
      latest = files.read(path);
      latestPath = path;
      counted.add(path);
    }
    return latest;
  }

  private void check(String path) throws IOException {
    if (path.endsWith(".parquet")) {
      Footer footer =
          files.open(
              path, opened -> Footer.read(ColumnarFormat.PARQUET, opened, ReaderMemory.ofATask(0)));
      MetadataFiles.checkLimit(
          LongStream.of(footer.rows).sum(), DeltaSnapshot.MOST_FILES, "entries in a checkpoint");
    } else {
      long length = files.status(path).getLen();
      commitBytes += length;
      MetadataFiles.checkLimit(
          commitBytes, MOST_COMMIT_BYTES, "bytes in its commits since the last checkpoint");
      files.keep(MEMORY_PER_COMMIT_BYTE * length);
    }
  }

  @Override
  public Optional<String> getConf(String name) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean delete(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrites) {
    throw new UnsupportedOperationException();
  }

  private static final class InMemory extends SeekableInputStream {
    private final ByteBuffer bytes;

    InMemory(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read() {
      return bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int count = Math.min(length, bytes.remaining());
      bytes.get(into, offset, count);
      return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void readFully(byte[] into, int offset, int length) {
      bytes.get(into, offset, length);
    }

    @Override
    public long getPos() {
      return bytes.position();
    }

    @Override
    public void seek(long position) {
      bytes.position(Math.toIntExact(position));
    }
  }
}
