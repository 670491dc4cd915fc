apiVersion: v2
name: tickgate
description: A fleet of tickgate match servers on Agones, scaled by its empty pods
kubeVersion: ">=1.29.0-0"
version: 2.0.0
appVersion: 2.0.0
