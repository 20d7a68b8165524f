//! Judges each engine on the hard scenes, and finds what it costs Box2D to be as accurate as stun2d.

use std::io::{Write, stdout};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use stun2d_scene::Scene;

use super::Contest;
use crate::engines::{Contender, Settings};
use crate::scenes::hard::{TRIALS, Trial};
use crate::table::Table;
use crate::timing::TimeSteps;
use crate::worker::{Job, Workers};

/// The sub-steps that Box2D is tried with. Its adapter stiffens contacts and joints in proportion.
const SUBSTEPS: [u32; 7] = [4, 8, 16, 32, 64, 128, 256];
/// An error under this share of the target's is as good as none.
const NEGLIGIBLE: f64 = 0.1;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    contest: Contest,
}

/// Plays a trial and gives its figure, or none if the run broke down.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    /// Its place in [`TRIALS`].
    trial: usize,
    /// In place of the engine's default.
    substeps: Option<u32>,
    pub settings: Settings,
}

pub fn run(Options { contest }: &Options) -> Result<()> {
    let mut workers = Workers::default();
    workers.prepare(&contest.only, contest.settings.threads)?;
    accuracy(contest, &mut workers)?;
    if [Contender::Stun2d, Contender::Box2d].iter().all(|engine| contest.only.contains(engine)) {
        writeln!(stdout())?;
        cost(contest, &mut workers)?;
    }
    Ok(())
}

fn accuracy(contest: &Contest, workers: &mut Workers) -> Result<()> {
    let mut headings = vec![name_heading()];
    headings.extend(contest.only.iter().map(|engine| format!("{:>12}", engine.to_string())));
    headings.push(format!("{:>12}", "Target"));
    let table = Table::begin(&headings)?;
    for (index, trial) in TRIALS.iter().enumerate() {
        let mut cells = vec![trial.name.to_owned()];
        for &engine in &contest.only {
            cells.push(show(trial, Judge::new(index, None, contest).figure(engine, workers)?));
        }
        cells.push(format!("{}{}", trial.target, trial.unit));
        table.row(&cells)?;
    }
    Ok(writeln!(stdout(), "\nEach engine at its defaults, at 60 Hz.")?)
}

fn cost(contest: &Contest, workers: &mut Workers) -> Result<()> {
    let headings = ["stun2d, µs", "box2d, µs", "Sub-steps to match", "box2d then, µs", "Its figure then"];
    let table = Table::begin(&Vec::from_iter([name_heading()].into_iter().chain(headings.map(String::from))))?;
    for (index, trial) in TRIALS.iter().enumerate() {
        let job = |substeps| Judge::new(index, substeps, contest);
        let error = |figure: Option<f64>| figure.map_or(f64::INFINITY, |figure| (figure - trial.ideal).abs());
        let enough = error(job(None).figure(Contender::Stun2d, workers)?).max(NEGLIGIBLE * error(Some(trial.target)));
        let (mut matched, mut figure) = (None, None);
        for substeps in SUBSTEPS {
            figure = job(Some(substeps)).figure(Contender::Box2d, workers)?;
            if error(figure) <= enough {
                matched = Some(substeps);
                break;
            }
        }
        let mut time = |engine, substeps| {
            job(substeps).step_ms(engine, contest.runs, workers).map(|time| format!("{:.1}", 1e3 * time))
        };
        table.row(&[
            trial.name.to_owned(),
            time(Contender::Stun2d, None)?,
            time(Contender::Box2d, None)?,
            matched.map_or("never".to_owned(), |substeps| substeps.to_string()),
            if matched.is_some() { time(Contender::Box2d, matched)? } else { String::new() },
            show(trial, figure),
        ])?;
    }
    let most = SUBSTEPS[SUBSTEPS.len() - 1];
    Ok(writeln!(
        stdout(),
        "\nMean time of a step. Box2D's sub-steps, and with them the stiffness of its contacts and joints, are doubled \
         until\nits error is no more than stun2d's, or than a tenth of the target's. After \"never\", the figure is \
         that at {most}."
    )?)
}

fn name_heading() -> String {
    let width = TRIALS.iter().map(|trial| trial.name.len()).max().unwrap_or(0);
    format!("{:width$}", "Scene")
}

fn show(trial: &Trial, figure: Option<f64>) -> String {
    let Some(figure) = figure else { return "breaks down".to_owned() };
    let decimals = match figure.abs() {
        size if size >= 100.0 || size.fract() == 0.0 => 0,
        10.0.. => 1,
        1.0.. => 2,
        _ => 3,
    };
    format!("{figure:.decimals$}{}", trial.unit)
}

impl Judge {
    fn new(trial: usize, substeps: Option<u32>, contest: &Contest) -> Self {
        Self { trial, substeps, settings: contest.settings.clone() }
    }

    fn scene(&self) -> String {
        let mut scene = (TRIALS[self.trial].build)();
        if let Some(substeps) = self.substeps {
            scene["world"]["substeps"] = substeps.into();
        }
        scene.to_string()
    }

    fn figure(self, engine: Contender, workers: &mut Workers) -> Result<Option<f64>> {
        workers.run(engine, &Job::Judge(self))
    }

    fn step_ms(self, engine: Contender, runs: u32, workers: &mut Workers) -> Result<f64> {
        let job = TimeSteps { scene: self.scene(), steps: TRIALS[self.trial].steps, settings: self.settings };
        Ok(job.best_of(runs, &[engine], workers)?[0].mean_ms())
    }

    /// Runs in this process.
    pub fn measure(&self, contender: Contender) -> Result<Option<f64>> {
        let (trial, scene) = (&TRIALS[self.trial], Scene::parse(self.scene())?);
        let mut engine = contender.load(&scene, &self.settings)?;
        let film = (0..trial.steps).map(|_| engine.step().map(|()| engine.states())).collect::<Result<Vec<_>>>()?;
        Ok(Some((trial.judge)(&film)).filter(|figure| figure.is_finite()))
    }
}
