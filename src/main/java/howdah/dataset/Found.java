package howdah.dataset;

import howdah.table.Table;
import java.util.List;

/**
 * The files that were found by path, as they were then.
 *
 * @param files a {@link ManifestEntry} for each
 */
record Found(List<String> paths, Table files) {}
