package howdah.warehouse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.SystemLimitException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.io.function.Uncheck;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Gives Iceberg's library its manifests. Avro's reader trusts the sizes in a file, so each is
 * checked first.
 */
final class IcebergFiles implements FileIO {
  private static final long serialVersionUID = 1;

  private static final int MOST_MANIFESTS = 10_000;
  private static final int MOST_DATA_ENTRIES = 2_000_000;
  private static final int MOST_DELETE_ENTRIES = 100_000;

  /** Of the list of manifests and the manifests of deletes, which the library holds whole. */
  private static final int MOST_BYTES_HELD = 32 << 20;

  private static final int MEMORY_PER_BYTE = 2;
  private static final int MEMORY_PER_ENTRY = 600;

  static {
    // Each library reads its properties once, when it is first used.
    System.setProperty("iceberg.scan.plan-in-worker-pool", "false");
    System.setProperty(
        SystemLimitException.MAX_DECOMPRESS_LENGTH_PROPERTY, String.valueOf(16 << 20));
    System.setProperty(SystemLimitException.MAX_BYTES_LENGTH_PROPERTY, String.valueOf(4 << 20));
    System.setProperty(SystemLimitException.MAX_STRING_LENGTH_PROPERTY, String.valueOf(4 << 20));
    System.setProperty(SystemLimitException.MAX_COLLECTION_LENGTH_PROPERTY, "100000");
  }

  private record Size(long entries, long bytes) {}

  private final transient MetadataFiles files;

  /** By location, so that a manifest that is read again counts once. */
  private final transient Set<String> counted = new HashSet<>();

  private long dataEntries;
  private long deleteEntries;
  private long bytesHeld;

  IcebergFiles(MetadataFiles files) {
    this.files = files;
  }

  /**
   * The library asks in this way for a list of manifests, and in the first format for a manifest's
   * length.
   */
  @Override
  public InputFile newInputFile(String location) {
    byte[] bytes = Uncheck.get(() -> files.read(location));
    if (counted.add("list " + location)) {
      Size size = sizeOf(bytes);
      MetadataFiles.checkLimit(size.entries(), MOST_MANIFESTS, "manifests");
      hold(size);
    }
    return new InMemoryInputFile(location, bytes);
  }

  @Override
  public InputFile newInputFile(ManifestFile manifest) {
    byte[] bytes = Uncheck.get(() -> files.read(manifest.path()));
    if (bytes.length != manifest.length()) {
      throw HowdahException.unreadable(
          Messages.fileName(files.allowed(manifest.path()))
              + " does not have the length that its table's list of manifests gives it.");
    } else if (counted.add(manifest.path())) {
      Size size = sizeOf(bytes);
      if (manifest.content() == ManifestContent.DATA) {
        dataEntries += size.entries();
        MetadataFiles.checkLimit(dataEntries, MOST_DATA_ENTRIES, "data files in its manifests");
      } else {
        deleteEntries += size.entries();
        MetadataFiles.checkLimit(
            deleteEntries, MOST_DELETE_ENTRIES, "delete files in its manifests");
        hold(size);
      }
    }
    return new InMemoryInputFile(manifest.path(), bytes);
  }

  private void hold(Size size) {
    bytesHeld += size.bytes();
    MetadataFiles.checkLimit(
        bytesHeld, MOST_BYTES_HELD, "bytes in its list of manifests and its manifests of deletes");
    files.keep(MEMORY_PER_BYTE * size.bytes() + MEMORY_PER_ENTRY * size.entries());
  }

  /** Over an array, Avro checks each block's size against the bytes that are left. */
  private static Size sizeOf(byte[] file) {
    long entries = 0;
    long bytes = 0;
    try (DataFileStream<Object> blocks =
        new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>())) {
      while (blocks.hasNext()) {
        entries += Math.min(Math.max(0, blocks.getBlockCount()), Integer.MAX_VALUE);
        bytes += blocks.nextBlock().remaining();
      }

      return new Size(entries, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException();
  }
}
