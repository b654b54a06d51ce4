package howdah.table;

import static java.util.Objects.requireNonNull;

import howdah.admission.Reservation;
import howdah.dataset.Datasets;
import howdah.dataset.NewDataset;
import howdah.dataset.Precedent;
import howdah.dataset.TableDatasets;
import howdah.dataset.WarehouseFiles;
import howdah.engine.pass.Scan;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.read.input.ReadingMemory;
import howdah.storage.Column;
import howdah.storage.Concatenation;
import howdah.text.Ids;
import howdah.warehouse.FileFilter;
import howdah.warehouse.HiveName;
import howdah.warehouse.Snapshot;
import howdah.warehouse.Warehouse;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Fixes the versions of tables that follow the warehouse. */
@Singleton
class WarehouseVersions {
  /**
   * A table is counted for its description if it has at most this many files or partitions, and
   * this much text.
   */
  private static final int MOST_PLACES_COUNTED = 1000;

  private static final long MOST_TEXT_COUNTED = 256 << 20;

  private final TableRepository rows;
  private final Tables tables;
  private final Readings readings;
  private final TableDatasets tableDatasets;
  private final Datasets datasets;
  private final Warehouse warehouse;
  private final WarehouseFiles files;

  WarehouseVersions(
      TableRepository rows,
      Tables tables,
      Readings readings,
      TableDatasets tableDatasets,
      Datasets datasets,
      Warehouse warehouse,
      WarehouseFiles files) {
    this.rows = rows;
    this.tables = tables;
    this.readings = readings;
    this.tableDatasets = tableDatasets;
    this.datasets = datasets;
    this.warehouse = warehouse;
    this.files = files;
  }

  /**
   * Has the table follow the one in the warehouse that the request names. It returns nothing if the
   * request names none.
   */
  Optional<TableSources.Put> put(TableName name, TableRequest request, Reservation reserved) {
    ReadingMemory memory = new ReadingMemory(reserved::requireAtLeast);
    Snapshot snapshot =
        snapshotOf(name.owner(), request.path(), request.hive(), memory).orElse(null);
    if (snapshot == null) {
      return Optional.empty();
    } else if (!request.options().isEmpty()) {
      throw HowdahException.invalid(
          "options", "the table's own metadata says how its files are read. Leave them out.");
    }
    // A log is checked whole. The metastore's partitions are not fetched until a job needs them.
    String state =
        snapshot.list(
            new FileFilter(
                request.hive() == null ? List.of(Scan.WHOLE) : List.of(), Integer.MAX_VALUE),
            any -> {});
    WarehouseSource source =
        new WarehouseSource(
            request.path(), request.hive(), new WarehouseSource.Seen(state, "", ""), null, null);
    return Optional.of(
        rows.change(
            name,
            (found, now) -> {
              NamedTable table = found.orElseGet(() -> rows.create(name, now));
              if (table.warehouse == null || !table.warehouse.namesTheSameAs(source)) {
                tables.follow(table, source, WarehouseFiles.columnsOf(snapshot.schema()), now);
              }
              request.details().applyTo(table);
              return new TableSources.Put.Following(found.isEmpty());
            }));
  }

  private Optional<Snapshot> snapshotOf(
      String owner, @Nullable String path, @Nullable String hive, ReadingMemory memory) {
    return hive != null
        ? Optional.of(warehouse.inMetastore(owner, HiveName.parse("hive", hive), memory))
        : Optional.ofNullable(path).flatMap(given -> files.snapshotAt(owner, given, memory));
  }

  /** Opens the snapshot that is now current. The table must follow the warehouse. */
  Opened open(String caller, NamedTable table, LongConsumer require) {
    return Privacy.guard(
        table.owner.equals(caller), () -> new Opened(caller, table, new ReadingMemory(require)));
  }

  final class Opened implements OpenTable {
    private final String caller;
    private final NamedTable table;
    private final WarehouseSource source;
    private final ReadingMemory memory;
    private final Snapshot snapshot;
    private final List<Column> columns;
    private final boolean isOwn;

    private Opened(String caller, NamedTable table, ReadingMemory memory) {
      this.caller = caller;
      this.table = table;
      this.memory = memory;
      isOwn = table.owner.equals(caller);
      source = requireNonNull(table.warehouse);
      snapshot =
          snapshotOf(table.owner, source.path(), source.hive(), memory)
              .orElseThrow(
                  () ->
                      new HowdahException(
                          ErrorCode.INPUT_CHANGED,
                          Messages.fileName(String.valueOf(source.path()))
                              + " is no longer an Iceberg or Delta Lake table. Give the table its source again."));
      columns = WarehouseFiles.columnsOf(snapshot.schema());
    }

    @Override
    public TableVersion outline() {
      return withoutRows(table.version, "", null);
    }

    private TableVersion withoutRows(long version, String listing, @Nullable String awaited) {
      return new TableVersion(
          table.fullName().shownTo(caller),
          version,
          table.id + listing,
          isOwn,
          true,
          new Concatenation(table.owner, columns, Ids.hash(snapshot.schema()), List.of()),
          List.of(),
          awaited);
    }

    @Override
    public boolean dependsOnScans() {
      return true;
    }

    @Override
    public TableVersion readBy(List<Scan> scans) {
      return Privacy.guard(isOwn, () -> read(list(scans, WarehouseFiles.MOST_FILES)));
    }

    /** Brings the table's row up to date, with the number of its rows if that is soon found. */
    void count() {
      Privacy.guard(
          isOwn,
          () -> {
            WarehouseFiles.Listing all;
            try {
              all = list(List.of(Scan.WHOLE), MOST_PLACES_COUNTED);
            } catch (HowdahException e) {
              if (e.failure().code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
              }
              return setCount(note(list(List.of(), 0)), null);
            }
            if (all.bytesOfText() > MOST_TEXT_COUNTED) {
              return setCount(note(all), null);
            }
            TableVersion version = read(all);
            return setCount(
                version.version(), version.awaited() == null ? version.rows().rowCount() : null);
          });
    }

    private long setCount(long version, @Nullable Long count) {
      return change(
          (same, now) -> {
            if (same.version == version) {
              same.warehouse = requireNonNull(same.warehouse).counted(count);
            }
          });
    }

    private WarehouseFiles.Listing list(List<Scan> scans, int mostPlaces) {
      return files.list(table.owner, snapshot, scans, mostPlaces, memory);
    }

    private TableVersion read(WarehouseFiles.Listing listing) {
      long version = note(listing);
      TableVersion empty = withoutRows(version, listing.fingerprint(), null);
      WarehouseSource.Read last = source.last();
      if (listing.isEmpty()) {
        return empty;
      } else if (last != null && last.listing().equals(listing.fingerprint())) {
        return empty.with(last.files().rows(), last.files().storages());
      }
      String dataset =
          readings
              .refreshing(table, listing.fingerprint())
              .map(Map.Entry::getKey)
              .orElseGet(() -> startReading(listing, version));
      datasets.whenRead(table.owner, dataset, Versions.PATIENCE).await().indefinitely();
      return withoutRows(version, listing.fingerprint(), dataset).settledBy(tableDatasets);
    }

    private String startReading(WarehouseFiles.Listing listing, long version) {
      Purpose purpose =
          new Purpose.OfWarehouse(table.id, table.replacedIn, listing.fingerprint(), version);
      WarehouseSource.Read last = source.last();
      Precedent precedent =
          last == null
              ? Precedent.ofNewFolder(table.owner)
              : new Precedent(Precedent.Settled.NOTHING, List.of(), last.files());
      return tableDatasets.read(
          table.owner,
          listing,
          new NewDataset.ForTable(
              precedent, (id, hash) -> readings.record(id, table.fullName(), purpose)),
          memory);
    }

    /** Returns the number of the version that the listing is of. */
    private long note(WarehouseFiles.Listing listing) {
      WarehouseSource.Seen seen = WarehouseSource.Seen.of(listing);
      return seen.equals(source.seen())
          ? table.version
          : change(
              (same, now) -> {
                WarehouseSource stored = requireNonNull(same.warehouse);
                if (seen.showsAChangeSince(stored.seen())) {
                  tables.advance(same, columns, now);
                }
                same.warehouse = stored.having(seen);
              });
    }

    /** Changes the table's row unless it has been given another source, and returns its version. */
    private long change(BiConsumer<NamedTable, Instant> change) {
      return rows.change(
          table.fullName(),
          (found, now) -> {
            Optional<NamedTable> same =
                found.filter(row -> row.id.equals(table.id) && row.replacedIn == table.replacedIn);
            same.ifPresent(row -> change.accept(row, now));
            return same.orElse(table).version;
          });
    }
  }
}
