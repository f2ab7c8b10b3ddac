package io.tablewright.core.airflow;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.plan.Plan;
import io.tablewright.core.plan.Planner;
import io.tablewright.core.run.RunCommand;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.Documents;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Plans a pipeline and writes it as a DAG, unless that would hold a secret. */
final class DagWriter {
  private final Planner.Factory planners;
  private final Documents documents;
  private final Secrets secrets;
  private final Engine engine;

  @Inject
  DagWriter(Planner.Factory planners, Documents documents, Secrets secrets, Engine engine) {
    this.planners = planners;
    this.documents = documents;
    this.secrets = secrets;
    this.engine = engine;
  }

  Result write(Options options, List<Option<?>> passedOn) throws IOException {
    String file = options.get(RunCommand.PIPELINE);
    Map<String, List<String>> params = RunCommand.params(options);
    Plan plan = planners.open(file).plan(params);
    // A list decides which tasks there are, so it is fixed in the DAG and no parameter of it.
    List<String> fixed = new ArrayList<>();
    params.keySet().removeAll(plan.scalars().keySet());
    params.forEach((key, texts) -> texts.forEach(text -> fixed.add("--param=" + key + "=" + text)));
    for (Option<?> option : passedOn) {
      options.texts(option).forEach(text -> fixed.add("--" + option.name() + "=" + text));
    }
    Set<String> secret = new TreeSet<>(plan.sensitive());
    fixed.stream()
        .filter(this::holdsSecret)
        .forEach(arg -> secret.add(arg.substring(0, arg.indexOf('='))));
    if (!secret.isEmpty()) {
      throw TablewrightException.invalid(
          String.join(", ", secret),
          "a secret would be written into the DAG",
          "Refer to it as ${env:NAME} or ${file:PATH}");
    }
    fixed.add(0, Storage.display(documents.locate(file)));
    fixed.add("--shape=" + plan.shape());
    DagStepFunction launch = new DagStepFunction(options, documents.workingFolder(), fixed, plan);
    return Result.builder()
        .number("tasks", plan.root().tasks().count())
        .text(new DagFile(plan, launch, engine.timeZone()).text())
        .build();
  }

  private boolean holdsSecret(String arg) {
    String written = arg.replaceAll("\\$\\{(env|file):[^}]+}", "");
    return !secrets.redact(written).equals(written)
        || written.matches("(?is)--conf=[^=]*(secret|password|token|[._]key)[^=]*=.+");
  }
}
