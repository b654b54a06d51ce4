package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.format.file.DataFile;
import howdah.hadoop.Hdfs;
import howdah.storage.Integrity;
import howdah.storage.Storages;
import howdah.storage.StoredFile;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.Path;

/** Reads a dataset's uploaded files, and refuses one that has changed since its upload. */
@Singleton
class Originals {
  private static final int FIRST_BYTES = 64 << 10;
  private static final long MOST_BYTES_LOOKED_THROUGH = 256 << 20;

  private final Storages storages;
  private final Hdfs hdfs;
  private final Integrity integrity;

  Originals(Storages storages, Hdfs hdfs, Integrity integrity) {
    this.storages = storages;
    this.hdfs = hdfs;
    this.integrity = integrity;
  }

  /** The files for a conversion, which must pass any failure to read them to {@link #explain}. */
  List<InputFile> files(Dataset dataset) {
    integrity.check(stored(dataset));
    return IntStream.range(0, dataset.files.size())
        .mapToObj(
            number -> {
              Original file = dataset.files.get(number);
              return new InputFile(
                  dataOf(dataset, number),
                  number,
                  file.sha256(),
                  file.encoding(),
                  "",
                  file.namedFormat(),
                  false,
                  null);
            })
        .toList();
  }

  HowdahException explain(Dataset dataset, IOException failure) {
    return integrity.explain(failure, dataset.found == null ? stored(dataset) : List.of());
  }

  /**
   * Reads the uploaded files, unless they are too large, and throws if a hash is wrong. A changed
   * byte can get a file refused for another reason before its hash is checked at its end.
   */
  void lookForDamage(Dataset dataset) throws IOException {
    boolean cheap = dataset.found == null && dataset.bytes <= MOST_BYTES_LOOKED_THROUGH;
    for (int number = 0; cheap && number < dataset.files.size(); number++) {
      try (InputStream in = open(dataset, number)) {
        IOUtils.consume(in);
      }
    }
  }

  /** Reads the file's first bytes at once, so that most failures come before the response. */
  InputStream download(Dataset dataset, int number) {
    List<StoredFile> file = List.of(stored(dataset, number));
    integrity.check(file);
    InputStream in = open(dataset, number);
    try {
      return new SequenceInputStream(new ByteArrayInputStream(in.readNBytes(FIRST_BYTES)), in);
    } catch (IOException e) {
      IOUtils.closeQuietly(in);
      throw integrity.explain(e, file);
    }
  }

  InputStream open(Dataset dataset, int number) {
    return verifying(dataset, number, hdfs.call(dataOf(dataset, number)::open));
  }

  /** The read that would give the last bytes fails instead if the file's hash is wrong. */
  InputStream verifying(Dataset dataset, int number, InputStream bytes) {
    Original file = dataset.files.get(number);
    MessageDigest digest = DigestUtils.getSha256Digest();
    return new ProxyInputStream(new DigestInputStream(bytes, digest)) {
      private long remaining = file.bytes();

      @Override
      protected void afterRead(int count) throws IOException {
        remaining -= Math.max(count, 0);
        boolean last = count > 0 && remaining == 0;
        if ((last && !Ids.hex(digest).equals(file.sha256())) || (count < 0 && remaining != 0)) {
          throw new IOException(
              integrity.damaged(
                  stored(dataset, number), "its bytes are not those that were uploaded"));
        }
      }
    };
  }

  private DataFile dataOf(Dataset dataset, int number) {
    Original file = dataset.files.get(number);
    Path path = storages.file(dataset.originals, stored(dataset, number).name());
    return new DataFile(
        file.name(),
        path.toUri().getPath(),
        requireNonNullElse(file.offset(), 0L),
        file.bytes(),
        DataFile.OWN);
  }

  private static List<StoredFile> stored(Dataset dataset) {
    int count = dataset.files.get(0).offset() == null ? dataset.files.size() : 1;
    return IntStream.range(0, count).mapToObj(number -> stored(dataset, number)).toList();
  }

  /** The file in HDFS that holds the original. */
  private static StoredFile stored(Dataset dataset, int number) {
    Original file = dataset.files.get(number);
    boolean shared = file.offset() != null;
    return new StoredFile(
        dataset.originals,
        Original.fileName(shared ? 0 : number),
        shared ? dataset.bytes : file.bytes(),
        "the upload " + Messages.quote(file.name()));
  }
}
