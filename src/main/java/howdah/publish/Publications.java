package howdah.publish;

import howdah.storage.FolderChanges;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

/** The table {@code publication}. Call its methods within a transaction. */
@Singleton
public class Publications implements PanacheRepositoryBase<Publication, String> {
  private final FolderChanges changes;
  private final Storages storages;

  Publications(FolderChanges changes, Storages storages) {
    this.changes = changes;
    this.storages = storages;
  }

  /** Returns the job's publication, and creates it if there is none yet. */
  public Publication open(String jobId, String owner, OutputRequest output, StoredTable result) {
    Publication publication = findById(jobId);
    if (publication == null) {
      publication = new Publication(jobId, owner, output, result);
      persist(publication);
    }
    return publication;
  }

  /** Ends a publication whose folders are all in place, or all as they were before. */
  public void close(String jobId) {
    Publication publication = findById(jobId);
    if (publication != null) {
      publication.draft().ifPresent(draft -> changes.end(draft.storage()));
      delete(publication);
    }
  }

  /**
   * Ends the publication of a job that is over. If it could not be undone, the files that it has
   * moved aside are kept.
   */
  public void abandon(String jobId) {
    Publication publication = findById(jobId);
    if (publication != null && !publication.isDrafted()) {
      publication.draft().ifPresent(draft -> storages.forgetDraft(draft.storage()));
    }
    close(jobId);
  }
}
