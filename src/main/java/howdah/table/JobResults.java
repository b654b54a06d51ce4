package howdah.table;

import howdah.storage.StoredTable;

/** How tables get at jobs' results. The package of jobs lies above this one, and implements it. */
public interface JobResults {
  /** The rows of one of the owner's jobs. It throws unless the job has succeeded. */
  StoredTable rowsOf(String owner, String job);
}
