package howdah.task;

import howdah.engine.vector.BatchSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A source that the service has divided beforehand. The splits are serialized one by one into a
 * file, so a task loads only its own, however many files the others name.
 */
public final class StoredSplits implements Source {
  private static final long serialVersionUID = 1;

  /** A split that can be stored. */
  public interface Storable extends Split {
    /** Gives {@code step} some of the split's first rows. Used only with several reducers. */
    default void sample(Configuration configuration, BatchSink step) throws IOException {}
  }

  private final List<Reference> splits;
  private final long bytes;

  private StoredSplits(List<Reference> splits) {
    this.splits = splits;
    bytes = splits.stream().mapToLong(Reference::length).sum();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public List<Split> divide(long splitBytes) {
    return new ArrayList<>(splits);
  }

  @Override
  public void sample(int places, Configuration configuration, BatchSink step) throws IOException {
    for (int i = 0; i < splits.size(); i += 1 + splits.size() / places) {
      splits.get(i).load(configuration).sample(configuration, step);
    }
  }

  /** Stores splits one at a time, in the order of their rows. */
  public static final class Writer implements Closeable {
    private final Path file;
    private final OutputStream out;
    private final List<Reference> splits = new ArrayList<>();
    private long written;

    public Writer(FileSystem files, Path file) throws IOException {
      this.file = file;
      out = DurableFiles.create(files, file);
    }

    /** Stores the split, and returns its serialized form. */
    public byte[] add(Storable split) throws IOException {
      byte[] bytes = SerializationUtils.serialize(split);
      out.write(bytes);
      ByteRange place = new ByteRange(file.toString(), written, written + bytes.length);
      splits.add(new Reference(place, split.length(), split.location().orElse(null)));
      written += bytes.length;
      return bytes;
    }

    /** The splits that were added. They can be read once this writer is closed. */
    public Source source() {
      return new StoredSplits(splits);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }

  private static final class Reference implements Split {
    private static final long serialVersionUID = 1;

    private final ByteRange place;
    private final long length;
    private final @Nullable ByteRange location;

    Reference(ByteRange place, long length, @Nullable ByteRange location) {
      this.place = place;
      this.length = length;
      this.location = location;
    }

    @Override
    public long length() {
      return length;
    }

    @Override
    public Optional<ByteRange> location() {
      return Optional.ofNullable(location);
    }

    @Override
    public void read(SplitReader reader) throws IOException {
      load(reader.configuration()).read(reader);
    }

    Storable load(Configuration configuration) throws IOException {
      byte[] bytes = place.bytes(place.file().getFileSystem(configuration));
      return SerializationUtils.deserialize(bytes);
    }
  }
}
