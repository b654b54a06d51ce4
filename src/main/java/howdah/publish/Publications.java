package howdah.publish;

import howdah.storage.StoredTable;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

/** The table {@code publication}. Call its methods within a transaction. */
@Singleton
public class Publications implements PanacheRepositoryBase<Publication, String> {
  /** Returns the job's publication, and creates it if there is none yet. */
  public Publication open(String jobId, String owner, OutputRequest output, StoredTable result) {
    Publication publication = findById(jobId);
    if (publication == null) {
      publication = new Publication(jobId, owner, output, result);
      persist(publication);
    }
    return publication;
  }
}
