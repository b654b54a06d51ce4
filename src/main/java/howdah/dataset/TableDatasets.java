package howdah.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.HowdahException;
import howdah.read.input.ReadingMemory;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.Optional;

/**
 * The datasets that are read for tables: an append's files, or those of a followed folder or of a
 * table in the warehouse.
 */
@Singleton
public class TableDatasets {
  /** A folder's complete files at one moment. */
  public static final class Listed {
    private final UploadParameters options;
    private final FileFinder.Result files;
    private final String fingerprint;

    private Listed(UploadParameters options, FileFinder.Result files) {
      this.options = options;
      this.files = files;
      fingerprint = files.fingerprint();
    }

    /** Equal for listings of the same files, none of which has changed. */
    public String fingerprint() {
      return fingerprint;
    }
  }

  private final FileFinder finder;
  private final Uploads uploads;
  private final Database database;
  private final ObjectMapper json;
  private final WarehouseFiles warehouse;

  TableDatasets(
      FileFinder finder,
      Uploads uploads,
      Database database,
      ObjectMapper json,
      WarehouseFiles warehouse) {
    this.warehouse = warehouse;
    this.finder = finder;
    this.uploads = uploads;
    this.database = database;
    this.json = json;
  }

  /** {@code last} is the fingerprint of the folder's last listing, or empty. */
  public Listed list(String owner, String path, JsonNode options, String last, Reservation memory) {
    return new Listed(FolderOptions.of(path, options), finder.follow(owner, path, last, memory));
  }

  /** Has the files read in the background, and returns their dataset's id. */
  public String read(String owner, Listed listed, NewDataset.ForTable table) {
    return uploads
        .createFrom(new NewDataset(owner, null, listed.options, table), listed.files)
        .dataset()
        .id;
  }

  /** As the other, for files of a table in the warehouse. */
  public String read(
      String owner,
      WarehouseFiles.Listing listing,
      NewDataset.ForTable table,
      ReadingMemory memory) {
    UploadParameters options =
        FolderOptions.of(listing.snapshot().folder(), json.createObjectNode());
    return uploads
        .createFrom(
            new NewDataset(owner, null, options, table),
            warehouse.entriesOf(owner, listing, memory))
        .dataset()
        .id;
  }

  /**
   * The precedent that a dataset has left, or nothing while it is being read. It throws why, if the
   * dataset has failed.
   */
  public Optional<Precedent> outcomeOf(String id) {
    return database
        .query(
            "select content -> 'next', error from dataset where id = ?",
            row -> {
              if (row.getString(2) != null) {
                throw new HowdahException(json.readValue(row.getString(2), Failure.class), null);
              }
              return row.getString(1) == null
                  ? Optional.<Precedent>empty()
                  : Optional.of(json.readValue(row.getString(1), Precedent.class));
            },
            id)
        .stream()
        .findFirst()
        .orElseThrow(
            () ->
                new HowdahException(
                    ErrorCode.DATASET_NOT_READY,
                    "The reading of the table's files was deleted, or has expired. Try again."));
  }

  /**
   * Keeps a dataset whose id a caller has been given for long enough that they can see how it ends.
   */
  public void keepForCaller(String id) {
    database.update(
        "update dataset set expires_after_seconds = extract(epoch from interval '1 day'), expires_at = expires_at + interval '1 day' where id = ?",
        id);
  }
}
