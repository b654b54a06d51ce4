package howdah.dataset;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.http.paging.Labels;
import howdah.read.Reading;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadOptions;
import howdah.run.Attempt;
import howdah.storage.StoredTable;
import howdah.text.Ids;
import howdah.work.Leased;
import howdah.work.StoredAsJson;
import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A dataset's row. It is claimed for conversion while it is {@code READING}. */
@Entity
@DynamicUpdate
class Dataset extends Leased {

  /** A folder's new version stays until the submissions that wait for it have seen it. */
  private static final long SECONDS_KEPT_FOR_JOBS = 30;

  /**
   * Any other reading for a table is deleted by the call that sent it, unless that call has died.
   */
  private static final long SECONDS_KEPT_FOR_A_SENDER = 600;

  @Schema(name = "DatasetState")
  enum State {
    READING,
    READY,
    FAILED
  }

  /**
   * What conversion made. {@code nullCounts} has an entry for each column, and {@code readings} one
   * for each of the first {@code Conversion.FILES_SHOWN} files.
   *
   * @param members null if the files that were read are the originals
   * @param next for a dataset that was read for a table, the precedent that it leaves
   */
  record Contents(
      StoredTable rows,
      StoredTable rejects,
      List<@Nullable Long> nullCounts,
      List<Reading> readings,
      @Nullable Members members,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Precedent next) {
    Contents followedBy(Precedent other) {
      return new Contents(rows, rejects, nullCounts, readings, members, other);
    }
  }

  /** The files that were read, if a zip was opened or an empty file was left out. */
  record Members(long count, List<Member> first) {}

  /** {@code original} is the number of the dataset's file that this is, or was unpacked from. */
  record Member(String name, long bytes, int original) {}

  /** One run of tasks on YARN. {@code work} is the hash of the job jar and the splits. */
  record Round(String work, Attempt.OnYarn attempt) {}

  String name = "";

  @Enumerated(EnumType.STRING)
  State state = State.READING;

  @StoredAsJson ReadOptions options;

  /** Null unless it is read for a table. Such a dataset is not listed, and soon expires. */
  @StoredAsJson @Nullable Precedent precedent;

  /** The storage that holds the files. Datasets made with {@code from} share it. */
  String originals = "";

  @Basic @StoredAsJson List<Original> files = List.of();

  @StoredAsJson @Nullable Found found;

  long bytes;

  double progress;

  @Basic @StoredAsJson Map<String, String> labels = Map.of();
  @Nullable Long expiresAfterSeconds;
  @Nullable Instant expiresAt;

  /** The conversion's rounds so far, which a replica that takes over need not run again. */
  @Basic @StoredAsJson List<Round> rounds = List.of();

  /** How many conversions were begun, less those that were handed back for an outage or a stop. */
  int conversions;

  /** The memory that its conversion is known to need beyond the usual. */
  long extraMemory;

  @StoredAsJson @Nullable Contents content;

  @StoredAsJson @Nullable Failure error;

  /**
   * Makes it a dataset that is read for a table. Files that declare no encoding are in that of the
   * table's earlier ones.
   */
  void readFor(Precedent table) {
    precedent = table;
    expiresAfterSeconds =
        table.readsFolderAgain() ? SECONDS_KEPT_FOR_JOBS : SECONDS_KEPT_FOR_A_SENDER;

    String encoding = table.reading().encoding();
    files =
        files.stream()
            .map(
                file ->
                    file.encoding() == null && encoding != null
                        ? file.withEncoding(Charset.forName(encoding))
                        : file)
            .toList();
  }

  /** The storage that it needs besides what its conversion writes. */
  List<String> storagesRead() {
    return Stream.concat(
            Stream.of(originals),
            precedent == null ? Stream.empty() : precedent.storages().stream())
        .toList();
  }

  DatasetFiles sources() {
    return new DatasetFiles(originals, files, bytes, found);
  }

  /** The format that was given or worked out, or else that the first file's name suggests. */
  FileFormat format() {
    return content != null && !content.readings().isEmpty()
        ? content.readings().get(0).format()
        : suggestedFormat();
  }

  private FileFormat suggestedFormat() {
    // Only an empty table of the warehouse has no files.
    return requireNonNullElse(
        options.format(), files.isEmpty() ? FileFormat.PARQUET : files.get(0).namedFormat());
  }

  /** The one that was declared for its first file. */
  @Nullable String encoding() {
    return files.isEmpty() ? null : files.get(0).encoding();
  }

  /** For idempotency. Requests for the same paths hash alike, whatever files are found there. */
  String hashOfRequest() {
    String hash = hashOfReading();
    return Labels.hash(
        expiresAfterSeconds == null ? hash : Ids.hash(hash, expiresAfterSeconds), labels);
  }

  private String hashOfReading() {
    if (found != null) {
      return Ids.hash(name, options.identity(), found.paths(), encoding());
    }
    return Ids.hash(
        name,
        options.with(suggestedFormat()).identity(),
        files.stream().map(file -> Ids.hash(file.name(), file.sha256(), file.encoding())).toList());
  }

  Contents ready() {
    if (content == null) {
      String why =
          error == null
              ? " is still being read. Wait for it with GET /v1/datasets/" + id + "?wait=50."
              : " could not be read: " + error.detail();
      throw new HowdahException(
          new Failure(
              ErrorCode.DATASET_NOT_READY,
              "Dataset " + id + why,
              error == null,
              null,
              error == null ? null : error.remedies()),
          null);
    }
    return content;
  }
}
