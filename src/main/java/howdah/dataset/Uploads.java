package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.http.Authentication;
import howdah.http.RequestPreparation;
import howdah.mapreduce.task.DurableFiles;
import howdah.settings.Settings;
import howdah.table.Storages;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Lease;
import howdah.work.Leases;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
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
import org.apache.commons.fileupload2.core.ParameterParser;
import org.apache.commons.io.IOUtils;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Streams a request's files into HDFS as they come, and records them as a dataset. */
@Singleton
class Uploads {
  private static final Logger LOG = Logger.getLogger(Uploads.class);
  private static final String UNNAMED = "upload";
  private static final Set<String> TABULAR_TYPES =
      Set.of("text/csv", "application/csv", "text/tab-separated-values");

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

  Datasets.Stored accept(
      RoutingContext request, UploadOptions options, @Nullable String key, InputStream stream) {
    String owner = Authentication.owner(request);
    String contentType = RequestPreparation.contentType(request);
    boolean multipart = Text.lower(contentType).startsWith("multipart/");
    RequestStream body =
        new RequestStream(
            request,
            stream,
            multipart ? "a multipart upload" : "an upload",
            Math.min(
                limits.upload().asLongValue(),
                multipart ? limits.multipart().asLongValue() : Long.MAX_VALUE));
    if (options.from != null) {
      // Swagger UI sends a form with no files in it.
      if (multipart
          ? Multipart.forEachFile(contentType, body, (name, type, content) -> {}) > 0
          : body.read() >= 0) {
        throw HowdahException.invalid(
            "from", "it reads stored files again, so send no body with it.");
      }
      Dataset source = datasets.get(owner, options.from);
      return datasets.create(owner, key, options, source.originals, source.files);
    }
    Lease storage = storages.createLeased(owner);
    try {
      List<Original> files = new ArrayList<>();
      Multipart.Receiver receiver =
          (name, type, content) ->
              files.add(store(storage.id(), files.size(), name, type, content, options));
      try {
        if (!multipart) {
          receiver.receive(requireNonNullElse(options.name, UNNAMED), contentType, body);
        } else if (Multipart.forEachFile(contentType, body, receiver) == 0) {
          throw new HowdahException(
              ErrorCode.MALFORMED_REQUEST,
              "The multipart body has no file. Send each as a part named file, as curl -F file=@data.csv does.");
        }
      } catch (HowdahException e) {
        discard(storage.id());
        throw e;
      }
      return datasets.create(owner, key, options, storage.id(), files);
    } finally {
      leases.release(storage, Duration.ZERO);
    }
  }

  private Original store(
      String storage,
      int number,
      String name,
      String contentType,
      InputStream content,
      UploadOptions options) {
    if (number == limits.files()) {
      throw HowdahException.overLimit(
          "file", "the upload is over the limit of " + limits.files() + " files.");
    }
    ParameterParser parser = new ParameterParser();
    parser.setLowerCaseNames(true);
    String charset =
        options.charset() == null ? parser.parse(contentType, ';').get("charset") : null;
    String encoding = charset == null ? null : UploadOptions.charsetNamed(charset).name();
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
