package howdah.storage;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.work.Database;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.apache.hadoop.fs.Path;

/**
 * Removes storage that nothing has used for a while. It marks the record, deletes the data, and
 * much later deletes again, in case a replica that was frozen has written there since. Only then
 * does the record go. A folder without a record is never touched.
 */
@Singleton
class Sweeper {
  private static final int GRACES_BEFORE_SECOND_LOOK = 12;

  private final Database database;
  private final Storages storages;
  private final Hdfs hdfs;
  private final Duration grace;

  Sweeper(Database database, Storages storages, Hdfs hdfs, Settings settings) {
    this.database = database;
    this.storages = storages;
    this.hdfs = hdfs;
    grace = settings.retention().grace();
  }

  void start(@Observes StartupEvent start, Dispatcher dispatcher) {
    // An upload's storage has no use yet, and is kept for the grace after its lease has run out.
    String due =
        """
        idle_since < %1$s and leased_until < %1$s
          and not exists (select from storage_use where storage_id = it.id)"""
            .formatted(Database.ago(grace));
    dispatcher.open(
        WorkQueue.chore(
            "The sweeper",
            "storage",
            due,
            "idle_since desc",
            grace.dividedBy(5).plusSeconds(1),
            this::sweep));
  }

  private void sweep(Lease lease) {
    String storage = lease.id();
    if (!mark(storage)) {
      return;
    }
    hdfs.call(files -> files.delete(storages.folder(storage), true));
    database
        .query(
            "select draft from storage where id = ? and draft is not null",
            row -> row.getString(1),
            storage)
        .forEach(draft -> new DraftFolders(draft).all().forEach(this::deleteDraft));
    String someBlocks = "select ctid from result_block where storage_id = ? limit 200";
    while (database.update("delete from result_block where ctid in (" + someBlocks + ")", storage)
        > 0) {
      lease.check();
    }
    long secondLook = grace.multipliedBy(GRACES_BEFORE_SECOND_LOOK).toMillis();
    database.update(
        "delete from storage where id = ? and swept_at < now() - ? * interval '1 millisecond'",
        storage,
        secondLook);
    database.update(
        "update storage set idle_since = now() + ? * interval '1 millisecond' where id = ?",
        secondLook,
        storage);
  }

  /** A draft in a folder that has since been closed to Howdah is left to that folder's owner. */
  private void deleteDraft(Path draft) {
    try {
      hdfs.callAt(draft.toString(), files -> files.delete(draft, true));
    } catch (HowdahException e) {
      if (e.failure().code() == ErrorCode.BACKEND_UNAVAILABLE) {
        throw e;
      }
    }
  }

  /** After this commits, the storage can gain no use. */
  private boolean mark(String storage) {
    return database.inTransaction(
        () -> {
          database.query("select from storage where id = ? for update", row -> true, storage);
          return database.update(
                  """
                  update storage it set swept_at = coalesce(swept_at, now())
                  where id = ? and not exists (select from storage_use where storage_id = it.id)""",
                  storage)
              > 0;
        });
  }
}
