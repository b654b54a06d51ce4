package howdah.dataset;

import howdah.mapreduce.file.DataFile;
import howdah.dataset.read.input.SourceFile;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Hdfs;
import howdah.table.Integrity;
import howdah.table.Storages;
import howdah.table.StoredFile;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads a dataset's uploaded files, and refuses one that is no longer as it came. */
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

  /** The files for a conversion, which gives any failure of theirs to {@link #explain}. */
  List<SourceFile> sources(Dataset dataset) {
    integrity.check(stored(dataset));
    return IntStream.range(0, dataset.files.size())
        .mapToObj(
            number -> {
              Original file = dataset.files.get(number);
              Charset declared = file.encoding() == null ? null : Charset.forName(file.encoding());
              return new SourceFile(new DataFile(file.name(), "/", 0, file.bytes(), DataFile.OWN), start -> open(dataset, number), declared, false, "", null);
            })
        .toList();
  }

  HowdahException explain(Dataset dataset, IOException failure) {
    return integrity.explain(failure, stored(dataset));
  }

  /**
   * Throws if the files have changed, unless they are too large to look through. A changed byte can
   * get a file refused for something else before its end, and its hash, is reached.
   */
  void lookForDamage(Dataset dataset) throws IOException {
    for (int number = 0;
        dataset.bytes <= MOST_BYTES_LOOKED_THROUGH && number < dataset.files.size();
        number++) {
      try (InputStream in = open(dataset, number)) {
        IOUtils.consume(in);
      }
    }
  }

  /** Its first bytes are read at once, so that most failures come before an answer has begun. */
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

  /** The read that would give the last bytes fails instead if the file's hash is wrong. */
  private InputStream open(Dataset dataset, int number) {
    StoredFile file = stored(dataset, number);
    String sha256 = dataset.files.get(number).sha256();
    MessageDigest digest = Ids.sha256();
    InputStream bytes = hdfs.call(files -> files.open(storages.file(file.storage(), file.name())));
    return new ProxyInputStream(new DigestInputStream(bytes, digest)) {
      private long remaining = file.bytes();

      @Override
      protected void afterRead(int count) throws IOException {
        remaining -= Math.max(count, 0);
        boolean last = count > 0 && remaining == 0;
        if ((last && !HexFormat.of().formatHex(digest.digest()).equals(sha256))
            || (count < 0 && remaining != 0)) {
          throw new IOException(
              integrity.damaged(file, "its bytes are not those that were uploaded"));
        }
      }
    };
  }

  private static List<StoredFile> stored(Dataset dataset) {
    return IntStream.range(0, dataset.files.size())
        .mapToObj(number -> stored(dataset, number))
        .toList();
  }

  private static StoredFile stored(Dataset dataset, int number) {
    Original file = dataset.files.get(number);
    return new StoredFile(
        dataset.originals,
        Original.fileName(number),
        file.bytes(),
        "the upload " + Messages.quote(file.name()));
  }
}
