package org.simt.runtime.relay;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.simt.diagnostic.SourceLocation;
import org.simt.execute.program.Instruction;
import org.simt.execute.program.Program;
import org.simt.execute.warp.Block;
import org.simt.execute.warp.MemoryAccess;
import org.simt.execute.warp.Warp;
import org.simt.observe.BarrierEvent;
import org.simt.observe.BranchEvent;
import org.simt.observe.IssueEvent;
import org.simt.observe.MemoryEvent;
import org.simt.observe.StallEvent;
import org.simt.observe.WarpPath;
import org.simt.profile.StallReason;
import org.simt.profile.counter.Counter;

/** Every kind of event in one reused object, so that observing allocates nothing. */
final class CurrentEvent implements IssueEvent, BranchEvent, MemoryEvent, BarrierEvent, StallEvent {
  private static final Map<Counter, StallReason> REASONS = new EnumMap<>(Counter.class);

  static {
    for (StallReason reason : StallReason.values()) {
      REASONS.put(Counter.valueOf("STALL_" + reason.name()), reason);
    }
  }

  private final String kernel;
  private final long grid;
  private final Program program;

  @SuppressWarnings("NullAway.Init") // Set before an observer sees the event.
  private Block block;

  @SuppressWarnings("NullAway.Init") // Set before an observer sees an event that has a warp.
  private Warp warp;

  private MemoryAccess access = new MemoryAccess();
  private Counter stall = Counter.STALL_WAIT;
  private int pc;
  private int reached;
  private int chosen;
  private int barrier;
  private boolean waits;
  private long startCycle;
  private long endCycle;

  CurrentEvent(String kernel, long grid, Program program) {
    this.grid = grid;
    this.kernel = kernel;
    this.program = program;
  }

  void ofBlock(Block block) {
    this.block = block;
  }

  void ofLanes(Warp warp, int reached, int chosen) {
    ofWarp(warp, warp.executing());
    this.reached = reached;
    this.chosen = chosen;
  }

  void ofAccess(Warp warp, MemoryAccess access) {
    ofWarp(warp, warp.executing());
    this.access = access;
  }

  void ofArrival(Warp warp, int lanes, int barrier, boolean waits) {
    ofLanes(warp, lanes, lanes);
    this.barrier = barrier;
    this.waits = waits;
  }

  void ofStall(Warp warp, int pc, Counter stall, long startCycle, long endCycle) {
    ofWarp(warp, pc);
    this.stall = stall;
    this.startCycle = startCycle;
    this.endCycle = endCycle;
  }

  @Override
  public String kernel() {
    return kernel;
  }

  @Override
  public long grid() {
    return grid;
  }

  @Override
  public long cluster() {
    return block.grid().explicitCluster() ? block.grid().clusters().clusterOf(block.index()) : -1;
  }

  @Override
  public int sm() {
    return block.processor().id();
  }

  @Override
  public long cycle() {
    return block.processor().cycle();
  }

  @Override
  public long block() {
    return block.index();
  }

  @Override
  public int warpsInBlock() {
    return block.warps().length;
  }

  @Override
  public int warp() {
    return warp.index();
  }

  @Override
  public int warpSlot() {
    return warp.slot();
  }

  @Override
  public int pc() {
    return pc;
  }

  @Override
  public String instruction() {
    return current().text();
  }

  @Override
  public SourceLocation ptxLine() {
    return current().origin().ptx();
  }

  @Override
  public SourceLocation sourceLine() {
    return current().origin().place();
  }

  @Override
  public List<WarpPath> paths() {
    return warp.paths().snapshot().stream().map(PathSnapshot::of).toList();
  }

  @Override
  public int activeLanes() {
    return reached;
  }

  @Override
  public int enabledLanes() {
    return chosen;
  }

  @Override
  public int machineInstructions() {
    return current().cost().size();
  }

  @Override
  public int reachedLanes() {
    return reached;
  }

  @Override
  public int takenLanes() {
    return chosen;
  }

  @Override
  public Kind kind() {
    return Kind.valueOf(access.kind.name());
  }

  @Override
  public Space space() {
    return Space.valueOf(access.space.name());
  }

  @Override
  public int lanes() {
    return access.lanes;
  }

  @Override
  public int bytesPerLane() {
    return access.bytes;
  }

  @Override
  public long address(int lane) {
    return access.address(lane);
  }

  @Override
  public int ownerRank() {
    return access.rank;
  }

  @Override
  public int barrier() {
    return barrier;
  }

  @Override
  public int arrivingLanes() {
    return chosen;
  }

  @Override
  public boolean waits() {
    return waits;
  }

  @Override
  public StallReason reason() {
    return requireNonNull(REASONS.get(stall));
  }

  @Override
  public long startCycle() {
    return startCycle;
  }

  @Override
  public long endCycle() {
    return endCycle;
  }

  private void ofWarp(Warp warp, int pc) {
    this.warp = warp;
    this.pc = pc;
    block = warp.block();
  }

  private Instruction current() {
    return program.instructions().get(pc);
  }
}
