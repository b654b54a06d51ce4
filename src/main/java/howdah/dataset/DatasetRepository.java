package howdah.dataset;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;

/** The table {@code dataset}. */
@Singleton
class DatasetRepository implements PanacheRepositoryBase<Dataset, String> {}
