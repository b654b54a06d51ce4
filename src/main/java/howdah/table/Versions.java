package howdah.table;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.admission.Reservation;
import howdah.dataset.Datasets;
import howdah.dataset.NewDataset;
import howdah.dataset.Precedent;
import howdah.dataset.TableDatasets;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.KnownTables;
import howdah.jobtype.plan.TableMention;
import howdah.settings.Settings;
import howdah.storage.Concatenation;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.Uncheck;

/**
 * Fixes the version of a table that a job or a page reads. For a followed folder, that has the
 * files that are there now.
 */
@Singleton
public class Versions implements KnownTables {
  /** How long a call waits for a folder's new files, so that it can know their columns. */
  static final Duration PATIENCE = Duration.ofSeconds(10);

  private final TableRepository rows;
  private final TableParts parts;
  private final Readings readings;
  private final Datasets datasets;
  private final TableDatasets tableDatasets;
  private final ObjectMapper json;
  private final Settings settings;
  private final WarehouseVersions warehouse;

  Versions(
      TableRepository rows,
      TableParts parts,
      Readings readings,
      Datasets datasets,
      TableDatasets tableDatasets,
      ObjectMapper json,
      Settings settings,
      WarehouseVersions warehouse) {
    this.warehouse = warehouse;
    this.rows = rows;
    this.parts = parts;
    this.readings = readings;
    this.datasets = datasets;
    this.tableDatasets = tableDatasets;
    this.json = json;
    this.settings = settings;
  }

  /** Roughly the heap that {@link #open} takes, apart from listing a folder. */
  public long memoryFor(TableName name) {
    return parts.memoryFor(name);
  }

  @Override
  public void check(String owner, TableMention table) {
    if (!exists(owner, TableName.parse(owner, table.name(), settings))) {
      throw table.unknown(namesFor(owner));
    }
  }

  private boolean exists(String reader, TableName name) {
    return rows.named(name).filter(table -> table.mayBeReadBy(reader)).isPresent();
  }

  /** The tables that the reader can name. */
  public List<String> namesFor(String reader) {
    return rows.namesFor(reader);
  }

  public HowdahException notFound(String caller, String given) {
    List<String> known = namesFor(caller);
    return new HowdahException(
        ErrorCode.NOT_FOUND,
        "There is no table "
            + Messages.quote(given)
            + "."
            + (known.isEmpty() ? "" : Messages.suggest(given, known)));
  }

  /**
   * The table as it is at this moment, or nothing if there is no such table that {@code reader} may
   * read. Call it outside any transaction, and record a use of its storage soon.
   *
   * @param reader the caller, or the author of the shared query that names the table
   * @param keep is given the memory that the open table holds, whenever that grows
   */
  public Optional<OpenTable> open(
      String caller, String reader, TableName name, Reservation memory, LongConsumer keep) {
    if (name.owner().equals(reader) || exists(reader, name)) {
      readings.checkNoneIsLate(name, caller);
    }
    return rows.snapshot(reader, name)
        .map(
            snapshot -> {
              if (snapshot.table().warehouse != null) {
                return warehouse.open(caller, snapshot.table(), keep);
              }
              TableVersion version = fix(caller, snapshot, memory);
              return () -> version;
            });
  }

  private TableVersion fix(String caller, TableRepository.Snapshot snapshot, Reservation memory) {
    NamedTable table = snapshot.table();
    NamedTable.Folder folder = table.folder;
    boolean isOwn = table.owner.equals(caller);
    TableVersion latest =
        new TableVersion(
            table.fullName().shownTo(caller),
            table.version,
            table.id + (folder == null ? table.replacedIn : table.version),
            isOwn,
            folder != null,
            TableVersion.shown(snapshot.rows(), isOwn),
            snapshot.storages(),
            null);
    return folder == null
        ? latest
        : Privacy.guard(isOwn, () -> follow(snapshot, folder, latest, memory));
  }

  private TableVersion follow(
      TableRepository.Snapshot snapshot,
      NamedTable.Folder folder,
      TableVersion latest,
      Reservation memory) {
    NamedTable table = snapshot.table();
    TableDatasets.Listed listed =
        tableDatasets.list(
            table.owner,
            folder.path(),
            Uncheck.get(() -> json.readTree(folder.options())),
            folder.listing(),
            memory);
    if (listed.fingerprint().equals(folder.listing())) {
      return latest;
    }
    Map.Entry<String, Long> reading =
        readings
            .refreshing(table, listed.fingerprint())
            .orElseGet(() -> startReading(snapshot, folder, listed));
    datasets.whenRead(table.owner, reading.getKey(), PATIENCE).await().indefinitely();
    Concatenation columns = new Concatenation(table.owner, latest.rows().columns(), "", List.of());
    return settle(
        new TableVersion(
            latest.table(),
            reading.getValue(),
            table.id + reading.getValue(),
            latest.isOwn(),
            true,
            columns,
            List.of(),
            reading.getKey()));
  }

  private Map.Entry<String, Long> startReading(
      TableRepository.Snapshot snapshot, NamedTable.Folder folder, TableDatasets.Listed listed) {
    NamedTable table = snapshot.table();
    Precedent precedent =
        new Precedent(
            table.reading, table.columns, new Precedent.Folder(snapshot.rows(), folder.index()));
    long[] version = {0};
    String dataset =
        tableDatasets.read(
            table.owner,
            listed,
            new NewDataset.ForTable(
                precedent,
                (id, hash) -> {
                  version[0] =
                      rows.change(
                          table.fullName(),
                          (found, now) ->
                              found
                                  .filter(same -> same.id.equals(table.id))
                                  .map(same -> same.numberFor(listed.fingerprint()))
                                  .orElse(table.lastVersion + 1));
                  readings.record(
                      id,
                      table.fullName(),
                      new Purpose.Refresh(
                          table.id, table.replacedIn, listed.fingerprint(), version[0]));
                }));
    return Map.entry(dataset, version[0]);
  }

  /** See {@link TableVersion#settledBy}. */
  public TableVersion settle(TableVersion version) {
    return version.settledBy(tableDatasets);
  }
}
