package org.simt.bench.workload.program;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.simt.Launch;
import org.simt.ProgressListener;
import org.simt.Timeline;
import org.simt.bench.exec.cuda.KernelLaunch;
import org.simt.bench.exec.cuda.LaunchWatcher;
import org.simt.bench.workload.host.Api;
import org.simt.bench.workload.host.LaunchResult;
import org.simt.profile.Profile;
import org.simt.runtime.Driver;
import org.simt.runtime.launch.LaunchOptions;
import org.simt.runtime.launch.LaunchShape;

/** A launch that a program is making. Whoever follows the run can change it, and hear of it. */
public final class ProgramLaunch {
  private final KernelLaunch call;
  private final boolean chosen;
  private LaunchShape shape;
  private LaunchOptions options;
  private Runnable onStart = () -> {};
  private Consumer<Profile> onEnd = profile -> {};

  ProgramLaunch(KernelLaunch call, LaunchOptions options, boolean chosen) {
    this.call = call;
    this.chosen = chosen;
    this.shape = call.shape();
    this.options = options;
  }

  /** The launch as the program made it. */
  public KernelLaunch call() {
    return call;
  }

  /** Whether it is one of those that are timed, or that would be but for a functional run. */
  public boolean isChosen() {
    return chosen;
  }

  /** Its kernel's short name. */
  public String label() {
    return options.labelOf(shape);
  }

  /** The number of its GPU. */
  public int gpu() {
    return call.driver().contexts().indexOf(call.gpu());
  }

  /** The latest operations that have ended on its machine. */
  public Timeline timeline() {
    return Api.ACCESS.timelineOf(call.driver().history());
  }

  /** Has its machine keep as many operations as the library's does, for a file that shows them. */
  public void keepLongTimeline() {
    call.driver().keepHistory(Driver.HISTORY_ENTRIES);
  }

  /** Changes the launch, as by adding an observer. */
  public void adjust(UnaryOperator<Launch> change) {
    Launch changed = change.apply(Api.ACCESS.launchOf(call.gpu(), shape, options));
    shape = Api.ACCESS.shapeOf(changed);
    options = Api.ACCESS.optionsOf(changed);
  }

  /** Reports its progress many times a second. */
  public void onProgress(ProgressListener listener) {
    options = options.withProgress(listener::advanced);
  }

  /** Runs something within the simulation, just before the grid starts. */
  public void onStart(Runnable action) {
    Runnable earlier = onStart;
    onStart =
        () -> {
          earlier.run();
          action.run();
        };
  }

  /** Hands over the profile, once it is final. A launch that the program abandons has none. */
  public void onEnd(Consumer<Profile> action) {
    onEnd = onEnd.andThen(action);
  }

  void follow(LaunchOptions.Turn turn) {
    options = options.withTurn(turn);
  }

  void capRegisters(int cap) {
    shape =
        new LaunchShape(
            shape.kernel().withRegisterCap(cap),
            shape.grid(),
            shape.block(),
            shape.statedCluster(),
            shape.dynamicSharedBytes(),
            Math.min(shape.statedRegisters(), cap),
            shape.cooperative());
  }

  LaunchResult result(Profile profile) {
    return new LaunchResult(
        shape.kernel().name(),
        shape.gridSizes(),
        shape.blockSizes(),
        shape.dynamicSharedBytes(),
        profile);
  }

  LaunchWatcher.Watch watch() {
    return new LaunchWatcher.Watch(shape, options, onStart, onEnd);
  }
}
