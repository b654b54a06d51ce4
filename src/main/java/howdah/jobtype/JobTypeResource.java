package howdah.jobtype;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.paging.Listing;
import howdah.paging.PageParameters;
import howdah.plan.Catalog;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;

@Path("/v1/job-types")
@Tag(name = "Job types")
public class JobTypeResource {
  private static final String SCOPE = "job-types";

  private final List<Catalog.Entry> entries = Catalog.entries();

  @GET
  @Operation(summary = "List the job types")
  public Listing<Catalog.Entry> listJobTypes(@BeanParam PageParameters paging) {
    long first = paging.position(SCOPE, 0);
    long next = first + paging.limit();
    return new Listing<>(
        entries.stream().skip(first).limit(paging.limit()).toList(),
        next < entries.size() ? PageParameters.cursorAt(SCOPE, next) : null);
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Get a job type, with the JSON Schema of its parameters")
  public Catalog.Entry getJobType(@RestPath String name) {
    List<String> names = entries.stream().map(Catalog.Entry::name).toList();
    return entries.stream()
        .filter(entry -> entry.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new HowdahException(
                    ErrorCode.NOT_FOUND,
                    "There is no job type "
                        + Messages.quote(name)
                        + "."
                        + Messages.suggest(name, names)));
  }
}
