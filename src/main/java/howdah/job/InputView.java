package howdah.job;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a job reads: a version of a table, or else a dataset or a job. */
@Schema(name = "JobInput")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record InputView(@Nullable String table, @Nullable Long version, @Nullable String id) {}
