package howdah.dataset;

import howdah.format.file.DataFile;
import howdah.task.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.IntConsumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes unpacked files end to end into one HDFS file. They can be read once it is closed. */
final class UnpackedFiles implements Closeable {

  private final FileSystem files;
  private final Path path;
  private final IntConsumer beforeWrite;
  private @Nullable OutputStream out;
  private long bytes;

  /** {@code beforeWrite} is given the length of each write, and may throw to refuse it. */
  UnpackedFiles(FileSystem files, Path path, IntConsumer beforeWrite) {
    this.files = files;
    this.path = path;
    this.beforeWrite = beforeWrite;
  }

  DataFile add(String name, IOConsumer<OutputStream> content) throws IOException {
    if (out == null) {
      out =
          new ProxyOutputStream(DurableFiles.create(files, path)) {
            @Override
            protected void beforeWrite(int count) {
              beforeWrite.accept(count);
              bytes += count;
            }
          };
    }
    long start = bytes;
    content.accept(out);
    return new DataFile(name, path.toUri().getPath(), start, bytes - start, DataFile.OWN);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out);
  }
}
