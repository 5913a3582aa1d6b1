// The engine and its peers do the same work: Metropolis steps from 3 in every variable, with a uniform step of 1,
// cooling geometrically from 30 to 0.05. Each contender returns the steps that it made.
globalThis.raceEngines = async () => {
  const steps = 20_000, hot = 30, cold = 0.05, edge = 5.12;
  const reflect = v => (v < -edge ? -2 * edge - v : v > edge ? 2 * edge - v : v);

  const planeLoop = (objective, steps) => {
    const decay = (cold / hot) ** (1 / steps);
    let x = 3, y = 3, energy = objective(x, y), best = energy, bestX = x, bestY = y, temperature = hot;
    for (let step = 0; step < steps; step++, temperature *= decay) {
      const nextX = reflect(x + 2 * Math.random() - 1), nextY = reflect(y + 2 * Math.random() - 1), next = objective(nextX, nextY);
      if (next <= energy || Math.random() < Math.exp((energy - next) / temperature)) {
        x = nextX, y = nextY, energy = next;
        if (energy < best) best = energy, bestX = x, bestY = y;
      }
    }
    globalThis.answer = [best, bestX, bestY];
    return steps;
  };
  const wideLoop = (objective, steps) => {
    const decay = (cold / hot) ** (1 / steps);
    let x = new Float64Array(100).fill(3), nextX = x.slice(), energy = objective(x), best = energy, temperature = hot;
    const bestX = x.slice();
    for (let step = 0; step < steps; step++, temperature *= decay) {
      for (let i = 0; i < x.length; i++) nextX[i] = reflect(x[i] + 2 * Math.random() - 1);
      const next = objective(nextX);
      if (next <= energy || Math.random() < Math.exp((energy - next) / temperature)) {
        [x, nextX, energy] = [nextX, x, next];
        if (energy < best) best = energy, bestX.set(x);
      }
    }
    globalThis.answer = [best, bestX];
    return steps;
  };
  // Each objective gets a copy of the loop, so that the compiler can inline it there.
  let copies = 0;
  const plain = (loop, objective, steps) => {
    const copy = new Function("hot", "cold", "reflect", `return /* ${copies++} */ ${loop}`)(hot, cold, reflect);
    return () => copy(objective, steps);
  };
  const mathjs = (formula, steps) => {
    const compiled = math.compile(formula), scope = new Map();
    return plain(planeLoop, (x, y) => compiled.evaluate(scope.set("x", x).set("y", y)), steps);
  };
  const kiln = (problem, method, iterations) => kilnWork(JSON.stringify({ problem, method, stop: { iterations } }));
  const kilnOn = (spelling, size, steps) => kiln(
    { kind: "function", ...spelling, bounds: Array(size).fill([-edge, edge]), start: Array(size).fill(3), step: 1 },
    { kind: "geometric", t0: hot, t1: cold }, steps);

  const rastrigin = (x, y) => 20 + x * x - 10 * Math.cos(2 * Math.PI * x) + y * y - 10 * Math.cos(2 * Math.PI * y);
  const typed = "20 + x^2 - 10*cos(2*pi*x) + y^2 - 10*cos(2*pi*y)", compiled = math.compile(typed);
  const long = Array.from({ length: 20 }, (_, i) => `exp(-(x - ${i / 4})^2)*sin(${i + 1}*y) + log(${i + 2} + abs(x*y))/${i + 3}`).join(" + ");
  const decay = (cold / hot) ** (1 / steps);

  const contenders = {
    loop: () => planeLoop(rastrigin, steps),
    npm() {
      globalThis.answer = module.exports({
        initialState: [3, 3], tempMax: hot, tempMin: cold, getTemp: t => t * decay, getEnergy: s => rastrigin(s[0], s[1]),
        newState: s => [reflect(s[0] + 2 * Math.random() - 1), reflect(s[1] + 2 * Math.random() - 1)],
      });
      return steps;
    },
    mathjs: mathjs(typed, steps / 10),
    mathjsUsual: plain(planeLoop, (x, y) => compiled.evaluate({ x, y }), steps / 10),
    builtIn: kilnOn({ name: "rastrigin" }, 2, steps),
    typed: kilnOn({ formula: typed }, 2, steps),
    channel: kiln({ kind: "channel", name: "deutsch", doglegs: "restricted", model: "paper" }, { kind: "geometric", t0: 60, decay: 0.75 }, 6000),

    himmelblau: kilnOn({ name: "himmelblau" }, 2, steps),
    himmelblauPeer: plain(planeLoop, (x, y) => (x * x + y - 11) ** 2 + (x + y * y - 7) ** 2, steps),
    ackley: kilnOn({ name: "ackley" }, 2, steps),
    ackleyPeer: plain(planeLoop, (x, y) =>
      20 + Math.E - 20 * Math.exp(-0.2 * Math.sqrt((x * x + y * y) / 2)) - Math.exp((Math.cos(2 * Math.PI * x) + Math.cos(2 * Math.PI * y)) / 2), steps),
    griewank: kilnOn({ name: "griewank" }, 100, steps / 20),
    griewankPeer: plain(wideLoop, x => {
      let sum = 0, product = 1;
      for (let i = 0; i < x.length; i++) sum += x[i] * x[i], product *= Math.cos(x[i] / Math.sqrt(i + 1));
      return 1 + sum / 4000 - product;
    }, steps / 20),
    rosenbrock: kilnOn({ name: "rosenbrock" }, 100, steps / 20),
    rosenbrockPeer: plain(wideLoop, x => {
      let sum = 0;
      for (let i = 1; i < x.length; i++) sum += 100 * (x[i] - x[i - 1] * x[i - 1]) ** 2 + (1 - x[i - 1]) ** 2;
      return sum;
    }, steps / 20),
    schwefel: kilnOn({ name: "schwefel" }, 100, steps / 20),
    schwefelPeer: plain(wideLoop, x => {
      let sum = 0;
      for (let i = 0; i < x.length; i++) sum += 418.9828872724338 - x[i] * Math.sin(Math.sqrt(Math.abs(x[i])));
      return sum;
    }, steps / 20),
    long: kilnOn({ formula: long }, 2, steps / 20),
    longPeer: mathjs(long, steps / 200),
  };

  // They take turns, and each keeps its best round: the one that other work on the machine disturbed least.
  const nanoseconds = {};
  for (let round = 0; round < 300; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      await new Promise(resolve => setTimeout(resolve));
      const began = performance.now(), made = run();
      nanoseconds[name] = Math.min(nanoseconds[name] ?? Infinity, (performance.now() - began) * 1e6 / made);
    }
  }
  return nanoseconds;
};
