package howdah.dataset;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.paging.Labels;
import howdah.http.paging.Listing;
import howdah.http.paging.Listings;
import howdah.http.paging.PageParameters;
import howdah.settings.Settings;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.task.SizeLimit;
import howdah.text.Ids;
import howdah.work.Changes;
import howdah.work.Database;
import howdah.work.Expiry;
import howdah.work.Idempotency;
import howdah.work.Lease;
import howdah.work.Leased;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every change to an owner's datasets, each in one transaction. */
@Singleton
public class Datasets {
  private static final int MOST_CHARACTERS_IN_READINGS = 10_000_000;

  /** SQL for the unfinished jobs that read a dataset. */
  private static final String NEEDED_BY =
      "select id from job where not done and %s = any (input_id || other_input_ids || awaited_ids)";

  /** The dataset that an upload created or, if {@code repeat}, that the first such upload did. */
  record Stored(Dataset dataset, boolean repeat) {}

  private final DatasetRepository rows;
  private final Database database;
  private final Storages storages;
  private final Listings listings;
  private final Changes changes;
  private final Quotas quotas;
  private final ObjectMapper json;

  Datasets(
      DatasetRepository rows,
      Database database,
      Storages storages,
      Listings listings,
      Changes changes,
      Quotas quotas,
      ObjectMapper json) {
    this.rows = rows;
    this.database = database;
    this.storages = storages;
    this.listings = listings;
    this.changes = changes;
    this.quotas = quotas;
    this.json = json;
  }

  /** The rows of a ready dataset, which cannot be deleted until the caller's transaction ends. */
  public StoredTable lockAsInput(String owner, String id) {
    // The rest of the dataset's row can be far larger, and is read only to say why it isn't ready.
    return database
        .query(
            "select content -> 'rows' from dataset where id = ? and owner = ? and content is not null for share",
            row -> json.readValue(row.getBytes(1), StoredTable.class),
            id,
            owner)
        .stream()
        .findFirst()
        .orElseGet(() -> find(owner, id, LockModeType.PESSIMISTIC_READ).ready().rows());
  }

  public DatasetView describe(String owner, String id, Reservation memory) {
    memory.requireAtLeast(descriptionMemory(owner, id));
    return DatasetView.of(get(owner, id));
  }

  /** What a table that takes a ready dataset's rows needs to know. */
  public DatasetRows rowsOf(String owner, String id, Reservation memory) {
    memory.requireAtLeast(descriptionMemory(owner, id));
    return DatasetRows.of(get(owner, id));
  }

  /** Roughly the heap that loading the dataset's row would take. This does not load it. */
  long descriptionMemory(String owner, String id) {
    return Leased.MEMORY_PER_BYTE
        * database
            .query(
                "select max(size) from dataset where id = ? and owner = ?",
                row -> row.getLong(1),
                id,
                owner)
            .get(0);
  }

  Dataset get(String owner, String id) {
    return database.inTransaction(() -> find(owner, id, LockModeType.NONE));
  }

  /** Completes when the dataset is no longer being read or the time is over, whichever is first. */
  public Uni<Void> whenRead(String owner, String id, Duration wait) {
    String reading = "select from dataset where id = ? and owner = ? and state = 'READING'";
    return changes.await(id, wait, () -> !database.exists(reading, id, owner));
  }

  private Dataset find(String owner, String id, LockModeType lock) {
    return rows.find("id = ?1 and owner = ?2", id, owner)
        .withLock(lock)
        .singleResultOptional()
        .orElseThrow(() -> HowdahException.notFound("dataset", id));
  }

  Listing<DatasetView> list(
      String owner,
      @Nullable String name,
      List<String> labels,
      PageParameters paging,
      Reservation memory) {
    List<Listings.Condition> conditions =
        new ArrayList<>(List.of(Listings.Condition.equal("owner", owner)));
    conditions.add(Listings.Condition.of("precedent is null"));
    labels.forEach(label -> conditions.add(Labels.condition(label)));
    Optional.ofNullable(name)
        .ifPresent(given -> conditions.add(Listings.Condition.equal("name", given)));
    return listings.newestFirst(
        "dataset",
        conditions,
        paging,
        memory,
        ids -> rows.stream("id in ?1 order by serial desc", ids).map(DatasetView::of).toList());
  }

  /** Records files that are complete in HDFS as a new dataset, unless the request is a repeat. */
  Stored create(NewDataset request, DatasetFiles sources) {
    String owner = request.owner();
    String key = request.key();
    UploadParameters given = request.options();
    List<Original> files = sources.first();
    Dataset dataset = new Dataset();
    dataset.id = Ids.next("ds");
    dataset.owner = owner;
    dataset.name = given.datasetName(files);
    dataset.options = given.readOptions(files);
    if ((long) files.size() * dataset.options.toString().length() > MOST_CHARACTERS_IN_READINGS) {
      throw HowdahException.overLimit(
          "file",
          "each file's reading repeats the options, and together they are over the limit of "
              + MOST_CHARACTERS_IN_READINGS
              + " characters. Send fewer files, or shorter options.");
    }
    dataset.originals = sources.storage();
    dataset.found = sources.found();
    dataset.files = files.stream().map(file -> file.withEncoding(given.charset())).toList();
    dataset.bytes = sources.bytes();
    dataset.labels = Labels.parse(given.label);
    dataset.expiresAfterSeconds =
        given.expiresAfterSeconds == null ? null : given.expiresAfterSeconds.longValue();
    dataset.idempotencyKey = key;
    dataset.requestHash = dataset.hashOfRequest();
    NewDataset.ForTable table = request.table();
    if (table != null) {
      dataset.readFor(table.precedent());
    }
    return database.inTurn(
        "datasets",
        owner,
        now -> {
          dataset.createdAt = now;
          Optional<Dataset> first = firstWith(owner, key);
          if (first.isPresent()) {
            // The first request's hash is computed again, since an earlier release hashed fewer
            // options.
            Idempotency.checkRepeats(
                dataset.requestHash, first.get().hashOfRequest(), first.get().id);
            return new Stored(first.get(), true);
          }
          rows.persistAndFlush(dataset);
          storages.use(dataset.id, dataset.storagesRead());
          quotas.charge(owner, sources.storage(), sources.storedBytes());
          if (table != null) {
            table.onRecord().accept(dataset.id, dataset.requestHash);
          }
          return new Stored(dataset, false);
        });
  }

  /** How many bytes an upload may have. A repeated upload is not kept, so it needs no quota. */
  SizeLimit roomFor(String owner, @Nullable String key) {
    SizeLimit room = quotas.roomOf(owner);
    String first = "select max(bytes) from dataset where owner = ? and idempotency_key = ?";
    long repeated =
        key == null ? 0 : database.query(first, row -> row.getLong(1), owner, key).get(0);
    return new SizeLimit(Math.max(room.bytes(), repeated), room.refusal());
  }

  /** What an earlier request with this key found under the same paths. */
  Optional<DatasetFiles> listedBefore(String owner, @Nullable String key, List<String> paths) {
    return database
        .inTransaction(() -> firstWith(owner, key))
        .filter(first -> first.found != null && first.found.paths().equals(paths))
        .map(Dataset::sources);
  }

  private Optional<Dataset> firstWith(String owner, @Nullable String key) {
    return key == null
        ? Optional.empty()
        : rows.find("owner = ?1 and idempotencyKey = ?2", owner, key).singleResultOptional();
  }

  /** The dataset as it now is, if the lease still holds. */
  Dataset current(Lease lease) {
    return update(lease, unchanged -> {});
  }

  /** Changes the dataset if the lease still holds. */
  Dataset update(Lease lease, Consumer<Dataset> change) {
    return database.inTransaction(
        () -> {
          Dataset dataset = lease.check(rows.findById(lease.id(), LockModeType.PESSIMISTIC_WRITE));
          change.accept(dataset);
          return dataset;
        });
  }

  /**
   * Deletes the dataset and returns it, unless an unfinished job uses its rows. No job can start to
   * use them meanwhile, since submission locks the dataset first.
   */
  Dataset delete(String owner, String id) {
    return database.inTransaction(
        () -> {
          Dataset dataset = find(owner, id, LockModeType.PESSIMISTIC_WRITE);
          List<String> job =
              database.query(NEEDED_BY.formatted("?") + " limit 1", row -> row.getString(1), id);
          if (!job.isEmpty()) {
            throw new HowdahException(
                ErrorCode.IN_USE,
                "Job " + job.get(0) + " needs this dataset. Wait for it to finish, or cancel it.");
          }
          rows.delete(dataset);
          return dataset;
        });
  }

  /** Removes a dataset whose upload is being refused, or whose rows a table has taken. */
  public void discard(String id) {
    database.update("delete from dataset where id = ?", id);
  }

  void expire(@Observes StartupEvent start, Settings settings, Expiry expiry) {
    String deletable = "state <> 'READING' and not exists (" + NEEDED_BY.formatted("it.id") + ")";
    expiry.start("dataset", settings.retention().datasets(), "created_at", deletable);
  }
}
