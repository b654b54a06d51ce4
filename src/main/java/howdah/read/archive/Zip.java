package howdah.read.archive;

import howdah.format.file.DataFile;
import howdah.format.file.FileException;
import howdah.format.file.OpenFile;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.input.ProxyInputStream;

/** An open zip. Whatever its directory claims, no entry can give more bytes than it declares. */
public final class Zip implements Closeable {
  public static final int MOST_ENTRIES = 10_000;
  private static final int MOST_DIRECTORY_BYTES = 4 << 20;
  private static final int MEMORY_PER_DIRECTORY_BYTE = 12;
  private static final Set<Integer> METHODS =
      Set.of(
          ZipMethod.STORED.getCode(),
          ZipMethod.DEFLATED.getCode(),
          ZipMethod.ENHANCED_DEFLATED.getCode(),
          ZipMethod.BZIP2.getCode());

  private final OpenFile opened;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;

  public Zip(OpenFile opened, ReadLimits limits) throws IOException {
    this.opened = opened;
    OpenFileChannel channel = new OpenFileChannel(opened);
    channel.watch(
        read -> {
          if (read > MOST_DIRECTORY_BYTES) {
            throw tooManyEntries();
          }
          limits.memory().expect(ReadingMemory.Use.INDEX, MEMORY_PER_DIRECTORY_BYTE * read);
        });
    try {
      zip = ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
    } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
      throw damaged(e);
    }
    channel.watch(read -> {});
    entries = Collections.list(zip.getEntries());
    if (entries.size() > MOST_ENTRIES) {
      throw tooManyEntries();
    } else if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum()
        > (double) limits.bytes()) {
      throw limits.tooLarge();
    }
  }

  private FileException tooManyEntries() {
    return opened.file().overLimit("is over the limit of " + MOST_ENTRIES + " entries for a zip.");
  }

  private FileException damaged(Exception failure) throws IOException {
    return opened.explain(failure, "is a damaged or incomplete zip or workbook. Save it again.");
  }

  DataFile file() {
    return opened.file();
  }

  /** Whether the zip is an Office file or an OpenDocument one, each known by its own entry. */
  public boolean isDocument() {
    return zip.getEntry("[Content_Types].xml") != null
        || zip.getEntry("META-INF/manifest.xml") != null;
  }

  /** The entries that are files, less empty ones and hidden ones such as those macOS adds. */
  public List<ZipArchiveEntry> files() {
    return entries.stream()
        .filter(entry -> !entry.isDirectory() && entry.getSize() > 0)
        .filter(entry -> !entry.getName().matches("(?s)(\\./)?+(.*/)?[_.].*"))
        .toList();
  }

  Optional<ZipArchiveEntry> find(String name) {
    return entries.stream()
        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(name))
        .findFirst();
  }

  /** The read that would give the entry's end fails instead if its checksum is wrong. */
  public InputStream open(ZipArchiveEntry entry) throws IOException {
    if (!zip.canReadEntryData(entry) || !METHODS.contains(entry.getMethod())) {
      throw opened
          .file()
          .unreadable(
              "has a password, or is packed in an unusual way. Pack it again as a plain zip.");
    }
    CRC32 crc = new CRC32();
    try {
      return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(entry), crc)) {
        private long remaining = entry.getSize();

        @Override
        protected void afterRead(int count) throws IOException {
          remaining -= Math.max(count, 0);
          if (remaining < 0 || (remaining == 0 ? crc.getValue() != entry.getCrc() : count < 0)) {
            throw damaged(new IOException("The entry is not as its directory says"));
          }
        }

        @Override
        protected void handleIOException(IOException e) throws IOException {
          throw damaged(e);
        }
      };
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
