package howdah.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.admission.Reservation;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.read.Conversion;
import howdah.read.input.FileFormat;
import howdah.settings.Settings;
import howdah.storage.ManifestEntry;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.TableWriter;
import howdah.task.DurableFiles;
import howdah.task.SizeLimit;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Lease;
import howdah.work.Leases;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.fileupload2.core.ParameterParser;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.jboss.logging.Logger;

/** Makes a new dataset of a request's uploaded files, or of the files under its paths. */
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
  private final FileFinder finder;
  private final Settings.Limits limits;
  private final Counter uploadedBytes;
  private final WarehouseFiles warehouse;

  Uploads(
      Datasets datasets,
      Storages storages,
      Leases leases,
      Hdfs hdfs,
      FileFinder finder,
      Settings settings,
      MeterRegistry metrics,
      WarehouseFiles warehouse) {
    this.warehouse = warehouse;
    this.datasets = datasets;
    this.storages = storages;
    this.leases = leases;
    this.hdfs = hdfs;
    this.finder = finder;
    limits = settings.limits();
    uploadedBytes = metrics.counter("howdah.uploaded.bytes");
  }

  /** {@code sender} must pass each of the upload's files to the {@link Receiver} that it gets. */
  Datasets.Stored store(NewDataset request, Consumer<Receiver> sender) {
    SizeLimit room = datasets.roomFor(request.owner(), request.key());
    return intoNewStorage(request, storage -> receive(storage, room, request.options(), sender));
  }

  /** Lists the files under the paths. A repeat reuses the first list, as files may have gone. */
  Datasets.Stored createFromPaths(NewDataset request, Reservation memory) {
    List<String> paths = request.options().path;
    return datasets
        .listedBefore(request.owner(), request.key(), paths)
        .map(listed -> datasets.create(request, listed))
        .orElseGet(
            () ->
                createFrom(
                    request,
                    warehouse
                        .atPaths(request.owner(), paths, memory)
                        .orElseGet(() -> finder.find(request.owner(), paths, memory))));
  }

  Datasets.Stored createFrom(NewDataset request, FileFinder.Result found) {
    return intoNewStorage(
        request,
        storage -> hdfs.call(files -> list(files, storage, request.options().path, found)));
  }

  private Datasets.Stored intoNewStorage(
      NewDataset request, Function<String, DatasetFiles> writer) {
    Lease storage = storages.createLeased(request.owner());
    try {
      DatasetFiles files;
      try {
        files = writer.apply(storage.id());
      } catch (HowdahException e) {
        discard(storage.id());
        throw e;
      }
      return datasets.create(request, files);
    } finally {
      leases.release(storage, Duration.ZERO);
    }
  }

  private DatasetFiles list(
      FileSystem files, String storage, List<String> paths, FileFinder.Result result)
      throws IOException {
    List<ManifestEntry> found = result.files();
    MessageDigest digest = DigestUtils.getSha256Digest();
    try (TableWriter list = new TableWriter(files, storages, storage, "found")) {
      for (ManifestEntry entry : found) {
        List<String> row = entry.toRow(hdfs);
        digest.update(Ids.hash(row).getBytes(UTF_8));
        list.write(row);
      }
      return new DatasetFiles(
          storage,
          found.stream()
              .limit(Conversion.FILES_SHOWN)
              .map(
                  entry ->
                      new Original(entry.file().name, entry.file().length, null, null, false, null))
              .toList(),
          found.stream().mapToLong(entry -> entry.file().length).sum(),
          new Found(
              paths, list.table(List.of(), Ids.hex(digest)), result.skipped(), result.schema()));
    }
  }

  /** Writes all uploads into one HDFS file, since creating one costs more than a small upload. */
  private DatasetFiles receive(
      String storage, SizeLimit room, UploadParameters options, Consumer<Receiver> sender) {
    List<Original> files = new ArrayList<>();
    AtomicLong received = new AtomicLong();
    return hdfs.call(
        system -> {
          try (OutputStream out =
              DurableFiles.create(system, storages.file(storage, Original.fileName(0)))) {
            sender.accept(
                (name, type, content) -> {
                  if (files.size() == limits.files()) {
                    throw HowdahException.overLimit(
                        "file", "the upload is over the limit of " + limits.files() + " files.");
                  }
                  files.add(
                      append(
                          out,
                          received.get(),
                          name,
                          type,
                          within(room, received, content),
                          options));
                });
          }
          return new DatasetFiles(storage, files, received.get(), null);
        });
  }

  private static InputStream within(SizeLimit room, AtomicLong received, InputStream content) {
    return new ProxyInputStream(content) {
      @Override
      protected void afterRead(int count) {
        Quotas.check(room, received.addAndGet(Math.max(count, 0)));
      }
    };
  }

  private Original append(
      OutputStream out,
      long offset,
      String name,
      String contentType,
      InputStream content,
      UploadParameters options) {
    ParameterParser parser = new ParameterParser();
    parser.setLowerCaseNames(true);
    String charset =
        options.charset() == null ? parser.parse(contentType, ';').get("charset") : null;
    String encoding = charset == null ? null : UploadParameters.charsetNamed(charset).name();
    boolean tabular =
        FileFormat.ofName(name) == FileFormat.CSV
            || TABULAR_TYPES.contains(Text.lower(contentType.split(";", 2)[0].strip()));
    MessageDigest digest = DigestUtils.getSha256Digest();
    long bytes =
        hdfs.call(
            files ->
                IOUtils.copyLarge(new DigestInputStream(content, digest), out, new byte[64 << 10]));
    uploadedBytes.increment((double) bytes);
    return new Original(
        name.isEmpty() ? UNNAMED : Text.storable(name),
        bytes,
        Ids.hex(digest),
        encoding,
        tabular,
        offset);
  }

  /** Frees a failed upload's space at once. No dataset uses it, and the sweeper is a fallback. */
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
