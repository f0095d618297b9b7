package main

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/pjrt"
	"github.com/gleaner-project/gleaner/internal/registry"
	"github.com/gleaner-project/gleaner/processors/classify"
)

// openClassifier opens the file that --model names. Any other model is in Kafka, so for now the built-in one
// stands in for it, and tries out the backend and the threshold.
func (p *pipeline) openClassifier() (err error) {
	config := p.model
	if !registry.IsPath(config.Model) {
		config.Model = ""
	}
	if p.classifier, err = homepage.Open(config); err != nil {
		return err
	}
	p.onClose(p.closeModels)
	if why := pjrt.ThisHost().IdleGPU(config.Backend); why != nil {
		p.log.Warn("this machine has a GPU, but the model runs on the CPU; see gleaner doctor", "reason", why)
	}
	p.batching = classify.ConfigFor(p.classifier)
	if p.batchDeadline >= 0 {
		p.batching.Deadline = p.batchDeadline
	}
	return nil
}

// chooseModels settles what the first batch is scored with: the model that --model pins, or else the registry's.
func (p *pipeline) chooseModels(ctx context.Context, metrics prometheus.Registerer) error {
	p.batching.Log, p.batching.Metrics = p.log, classify.NewMetrics(metrics)
	models := p.kafka.models(p.log)
	if p.model.Model == "" {
		p.follower = models.NewFollower(p.classifier, p.model, metrics)
		p.models, p.classifier = p.follower, nil
		return p.follower.CatchUp(ctx)
	}
	file, err := models.Read(ctx, p.model.Model)
	if err != nil {
		return err
	}
	if file.Version != p.classifier.Version() {
		pinned, err := homepage.Load(file.Bytes, p.model)
		if err != nil {
			return err
		}
		p.closeModels()
		p.classifier = pinned
	}
	models.Remember(ctx, file)
	p.models = classify.Fixed(p.classifier)
	p.log.Info("--model pins the model, so this process ignores promotions and shadows",
		"version", file.Version, "threshold", p.classifier.Threshold(), "backend", p.classifier.Backend())
	return nil
}

func (p *pipeline) closeModels() {
	if p.follower != nil {
		p.follower.Close()
	} else {
		_ = p.classifier.Close()
	}
}
