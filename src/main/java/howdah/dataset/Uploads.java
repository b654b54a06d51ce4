package howdah.dataset;

import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.mapreduce.task.DurableFiles;
import howdah.mapreduce.task.SizeLimit;
import howdah.settings.Settings;
import howdah.table.Quotas;
import howdah.table.Storages;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Lease;
import howdah.work.Leases;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Streams a request's files into HDFS as they come, and records them as a dataset. */
@Singleton
class Uploads {
  private static final Logger LOG = Logger.getLogger(Uploads.class);
  private static final String UNNAMED = "upload";
  private static final Set<String> TABULAR_TYPES =
      Set.of("text/csv", "application/csv", "text/tab-separated-values");

  /** Takes one file, whose name may be empty. */
  interface Receiver {
    void receive(String name, String contentType, InputStream content);
  }

  private final Datasets datasets;
  private final Storages storages;
  private final Leases leases;
  private final Hdfs hdfs;
  private final Settings.Limits limits;
  private final Counter uploadedBytes;

  Uploads(
      Datasets datasets,
      Storages storages,
      Leases leases,
      Hdfs hdfs,
      Settings settings,
      MeterRegistry metrics) {
    this.datasets = datasets;
    this.storages = storages;
    this.leases = leases;
    this.hdfs = hdfs;
    limits = settings.limits();
    uploadedBytes = metrics.counter("howdah.uploaded.bytes");
  }

  /** The sender gives each of the upload's files to a receiver. */
  Datasets.Stored store(
      String owner, @Nullable String key, UploadParameters options, Consumer<Receiver> sender) {
    SizeLimit room = datasets.roomFor(owner, key);
    Lease storage = storages.createLeased(owner);
    try {
      List<Original> files = new ArrayList<>();
      AtomicLong received = new AtomicLong();
      try {
        sender.accept(
            (name, type, content) ->
                files.add(
                    store(
                        storage.id(),
                        files.size(),
                        name,
                        type,
                        within(room, received, content),
                        options)));
      } catch (HowdahException e) {
        discard(storage.id());
        throw e;
      }
      return datasets.create(owner, key, options, storage.id(), files);
    } finally {
      leases.release(storage, Duration.ZERO);
    }
  }

  private static InputStream within(SizeLimit room, AtomicLong received, InputStream content) {
    return new ProxyInputStream(content) {
      @Override
      protected void afterRead(int count) {
        Quotas.check(room, received.addAndGet(Math.max(count, 0)));
      }
    };
  }

  private Original store(
      String storage,
      int number,
      String name,
      String contentType,
      InputStream content,
      UploadParameters options) {
    if (number == limits.files()) {
      throw HowdahException.overLimit(
          "file", "the upload is over the limit of " + limits.files() + " files.");
    }
    ParameterParser parser = new ParameterParser();
    parser.setLowerCaseNames(true);
    String charset =
        options.charset() == null ? parser.parse(contentType, ';').get("charset") : null;
    String encoding = charset == null ? null : UploadParameters.charsetNamed(charset).name();
    boolean tabular =
        Original.isTabularName(name)
            || TABULAR_TYPES.contains(Text.lower(contentType.split(";", 2)[0].strip()));
    MessageDigest digest = Ids.sha256();
    long bytes =
        hdfs.call(
            files -> {
              try (OutputStream out =
                  DurableFiles.create(files, storages.file(storage, Original.fileName(number)))) {
                return IOUtils.copyLarge(
                    new DigestInputStream(content, digest), out, new byte[64 << 10]);
              }
            });
    uploadedBytes.increment((double) bytes);
    return new Original(
        name.isEmpty() ? UNNAMED : Text.storable(name),
        bytes,
        HexFormat.of().formatHex(digest.digest()),
        encoding,
        tabular);
  }

  /**
   * Frees the space now. No dataset has heard of these files, and the sweeper would come anyway.
   */
  private void discard(String storage) {
    CompletableFuture.runAsync(
            () -> hdfs.call(files -> files.delete(storages.folder(storage), true)),
            Infrastructure.getDefaultWorkerPool())
        .exceptionally(
            failure -> {
              LOG.debugf(failure, "Left %s to the sweeper", storage);
              return null;
            });
  }
}
