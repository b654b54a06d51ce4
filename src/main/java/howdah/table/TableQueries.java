package howdah.table;

import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.engine.pass.Scan;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.http.paging.Listing;
import howdah.http.paging.Listings;
import howdah.http.paging.PageParameters;
import howdah.settings.Owners;
import howdah.storage.Concatenation;
import howdah.storage.Page;
import howdah.storage.TableReaders;
import jakarta.inject.Singleton;
import java.util.List;

/** Describes, lists, pages through and deletes tables. */
@Singleton
class TableQueries {
  private final TableRepository rows;
  private final Versions versions;
  private final Readings readings;
  private final TableReaders readers;
  private final Listings listings;
  private final WarehouseVersions warehouse;

  TableQueries(
      TableRepository rows,
      Versions versions,
      Readings readings,
      TableReaders readers,
      Listings listings,
      WarehouseVersions warehouse) {
    this.warehouse = warehouse;
    this.rows = rows;
    this.versions = versions;
    this.readings = readings;
    this.readers = readers;
    this.listings = listings;
  }

  Listing<TableView> list(String caller, PageParameters paging, Reservation memory) {
    Listings.Condition readable =
        Listings.Condition.of(
            "(owner = ? or (readers <> '{}' and readers && array[?::text, '*']))",
            caller,
            Owners.shown(caller));
    return listings.newestFirst(
        "named_table",
        List.of(readable),
        paging,
        memory,
        ids ->
            rows.stream("id in ?1 order by serial desc", ids)
                .map(table -> TableView.of(table, caller, null))
                .toList());
  }

  /** The table as it is stored, without a look at its folder. */
  TableView latest(String caller, TableName name) {
    return TableView.of(readable(caller, name), caller, null);
  }

  /** A table that follows a folder or the warehouse first takes in the files that are there now. */
  TableView describe(String caller, TableName name, Reservation memory) {
    NamedTable table = readable(caller, name);
    if (table.keepsItsOwnRows()) {
      return TableView.of(table, caller, null);
    }
    try {
      if (table.warehouse == null) {
        fix(caller, name, memory);
      } else {
        warehouse.open(caller, table, memory::requireAtLeast).count();
      }
      return latest(caller, name);
    } catch (HowdahException e) {
      return TableView.of(readable(caller, name), caller, e.failure());
    }
  }

  /** A cursor stays good while rows are only appended. */
  Page page(String caller, TableName name, PageParameters paging, Reservation memory) {
    TableVersion version = fix(caller, name, memory);
    Concatenation all = version.rows();
    // A wrong cursor is refused here, where a reader is still told why.
    paging.position(version.lineage(), 0);
    long bytes = versions.memoryFor(name) + Page.memory(all, paging);
    // A page that outgrew its memory starts again with all that it then asked for.
    memory.require(new Demand(WorkKind.HDFS_PAGE, Math.max(bytes, memory.demand().extraBytes())));
    return Privacy.guard(
        version.isOwn(),
        () ->
            Page.read(
                all,
                all.rowCount(),
                version.lineage(),
                paging,
                position ->
                    readers.read(
                        caller, all, position, more -> memory.requireAtLeast(bytes + more))));
  }

  private TableVersion fix(String caller, TableName name, Reservation memory) {
    TableVersion version =
        versions
            .open(caller, caller, name, memory, memory::requireAtLeast)
            .orElseThrow(() -> versions.notFound(caller, name.shownTo(caller)))
            .readBy(List.of(Scan.WHOLE));
    if (version.awaited() != null) {
      throw new HowdahException(
          ErrorCode.DATASET_NOT_READY,
          "The new files in the table's folder are still being read. Try again, or submit a job, which waits for them.");
    }
    return version;
  }

  /** Jobs that have been submitted keep the versions that they read. */
  void delete(TableName name) {
    boolean wasBeingRead = readings.dropLate(name);
    if (!rows.change(
        name, (found, now) -> found.map(table -> rows.deleteById(table.id)).orElse(wasBeingRead))) {
      throw versions.notFound(name.owner(), name.name());
    }
  }

  private NamedTable readable(String caller, TableName name) {
    return rows.named(name)
        .filter(table -> table.mayBeReadBy(caller))
        .orElseThrow(() -> versions.notFound(caller, name.shownTo(caller)));
  }
}
